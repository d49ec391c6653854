import type { AnchorOptions, Reconstructor } from '../condense/reconstructor.ts';
import type { Task } from '../core/progress.ts';
import type { Item, Minutes, Transcript } from '../core/types.ts';
import {
  cite,
  cutIntoPassages,
  indexMeeting,
  judge,
  type Meeting,
  mergeRepeats,
  type Range,
} from '../evidence/index.ts';
import { withoutInventions } from '../evidence/inventions.ts';
import type { Fit, Generation } from '../models/adapter.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { detectLanguage } from '../transcript/language.ts';
import { splitSentences } from '../transcript/sentences.ts';
import { requireEnglish } from '../writers/bart.ts';
import { consensusOf } from '../writers/bart-consensus.ts';
import { leaningFrom } from '../writers/bart-leaning.ts';
import {
  anchorMeeting,
  type Damage,
  damageAnchors,
  summaryLength,
  summarySource,
  tokensRead,
} from '../writers/bart-summary.ts';
import { numbered } from './assemble.ts';
import type { Models } from './minutes.ts';

export type PaperSummaryOptions = AnchorOptions & {
  /** Default: the one that the adapter was trained with. */
  fit?: Fit;
  damage?: Damage;
  limits?: Partial<Generation>;
  /** One beam search, as in the paper, in place of the consensus of drafts that lean on the meeting's words. */
  plain?: boolean;
};

type PaperModels = Pick<Models, 'summarizer'> & { reconstructor(task: Task): Promise<Pick<Reconstructor, 'anchors'>> };

/** The least length stays this far under the most, so that the last sentence has room to end. */
const LEAST_OF_MOST = 0.92;

/** Sampled drafts may say "the remote will" again, since few of their sentences are kept. */
const DRAFTING = { beams: 12, noRepeatNgram: 4 };
/** As shares of the length that is wanted. A draft also gets the tokens to end a sentence. */
const DRAFT_LENGTH = { least: 0.9, most: 1.05 };
const A_SENTENCE = 30;

const SUMMARY_ONLY =
  "The paper's method writes only a summary. Decisions, actions and problems were not looked for; the default method finds them.";

/** Reconstruct before Summarize: what BART writes from the whole meeting in its 1,024 vectors, unchecked. */
export async function draftPaperSummary(
  { utterances }: Pick<Transcript, 'utterances'>,
  options: PaperSummaryOptions,
  models: PaperModels,
  task: Task = {},
): Promise<string> {
  const summarizer = await models.summarizer(task);
  const { reader, card } = summarizer;
  const { fit = card?.fit ?? 'buckets', damage, limits = {}, plain = false } = options;
  const sentences = cleanSentences(utterances);
  const meeting = await anchorMeeting(reader, sentences, fit, async () =>
    (await models.reconstructor(task)).anchors(sentences, options, task),
  );
  if (meeting.ids.length === 0) return '';
  const given = damage ? damageAnchors(meeting, damage) : meeting;
  const source = summarySource(reader, given, fit);
  const usual = card?.usualMeeting;
  if (!usual) return summarizer.write(source, limits, task);

  const { minLength, maxLength } = summarizer.generationWith(limits);
  const grown = Math.min(summaryLength(minLength, meeting.ids.length / usual.tokens), maxLength * LEAST_OF_MOST);
  if (plain) return summarizer.write(source, { minLength: Math.round(grown), ...limits }, task);
  const lengths = {
    minLength: Math.round(grown * DRAFT_LENGTH.least),
    maxLength: Math.min(Math.round(Math.max(grown, limits.minLength ?? 0) * DRAFT_LENGTH.most) + A_SENTENCE, maxLength),
  };
  const filters = [leaningFrom(usual, tokensRead(reader, given, fit), reader.tokenizer)];
  return consensusOf(await summarizer.draft(source, { ...DRAFTING, ...lengths, ...limits }, { ...task, filters }));
}

/** Minutes that hold the paper's summary, with each sentence cited and checked, and nothing else. */
export async function writePaperMinutes(
  transcript: Transcript,
  options: AnchorOptions,
  models: PaperModels & Pick<Models, 'checker'>,
  task: Task = {},
): Promise<Minutes> {
  const language = await detectLanguage(transcript.utterances);
  requireEnglish(language);
  // Loaded first, so that a failure costs none of the summarizer's time.
  const checker = await models.checker(task);
  const sentences = splitSentences(await draftPaperSummary(transcript, options, models, task));
  const meeting = indexMeeting(transcript, language);
  const passages = cutIntoPassages(meeting);
  const proved = sentences.flatMap((text) => bestProved(meeting, passages, text) ?? []);

  const standing = await withoutInventions(meeting, proved, checker, task);
  return {
    version: 1,
    language,
    method: 'paper',
    summary: mergeRepeats(meeting, standing).map(numbered('s')),
    decisions: [],
    actions: [],
    problems: [],
    topics: [],
    dropped: sentences.length - standing.length,
    warnings: [SUMMARY_ONLY],
    transcript,
  };
}

/** In a whole meeting any few words are said somewhere, so a sentence must find all its proof in one passage. */
function bestProved(meeting: Meeting, passages: readonly Range[], text: string): Omit<Item, 'id'> | undefined {
  const [best] = passages
    .map((passage) => cite(meeting, text, passage))
    .filter((citations) => citations.length > 0)
    .map((citations) => ({ citations, ...judge(meeting, text, citations) }))
    .sort((a, b) => b.support - a.support);
  return best?.stands ? { text, citations: best.citations, origin: 'model' } : undefined;
}
