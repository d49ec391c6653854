import type { Reconstructor } from '../condense/reconstructor.ts';
import { InputError } from '../core/errors.ts';
import type { Streaming, Task } from '../core/progress.ts';
import type { Item, Minutes, Transcript } from '../core/types.ts';
import { cutIntoPassages, indexMeeting, type Range } from '../evidence/index.ts';
import type { Checker } from '../evidence/meaning.ts';
import type { Spotter } from '../evidence/spotter.ts';
import type { Ranker } from '../relevance/ranker.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { detectLanguage } from '../transcript/language.ts';
import type { BartWriter } from '../writers/bart.ts';
import type { Draft, Drafting, Excerpt, Writer } from '../writers/writer.ts';
import { assemble, type Body, type Drafted } from './assemble.ts';
import { DETAIL, excerptsOf, hasSubstance, wordCount } from './excerpts.ts';
import { followedUp, leadsOf } from './leads.ts';
import { trimNotes, withoutRepeatedAttribution } from './notes.ts';
import type { MinutesSettings } from './options.ts';
import { summaryOf } from './summary.ts';
import type { Translator } from './translate.ts';
import { verify } from './verify.ts';
import { anchorsIn, weigher } from './weight.ts';

/** Each is asked for only if the meeting needs it. */
export type Models = {
  reconstructor(task: Task): Promise<Pick<Reconstructor, 'anchors' | 'tokenizer' | 'retracer' | 'trainedOn'>>;
  ranker(task: Task): Promise<Pick<Ranker, 'index'>>;
  writer(task: Task): Promise<Writer>;
  checker(task: Task): Promise<Checker>;
  spotter(task: Task): Promise<Pick<Spotter, 'spots'>>;
  summarizer(task: Task): Promise<BartWriter>;
  answerer(task: Task): Promise<BartWriter>;
  /** Frees the reconstructor and the spotter, which load in seconds and would add to the writer's peak of memory. */
  makeRoom?(): Promise<void>;
  /** The writer is behind a server: it takes only text, and nothing is known of how well it writes. */
  onServer?: boolean;
  /** Present when results are wanted in one language, whatever the meeting's. */
  translator?: Translator;
};

/** A meeting shorter than this has little to spare, and is read whole in the time that finding anchors would take. */
const WORTH_CONDENSING = 1000;
const LEAST_NOTES = 6;
/** Each partial result checks all the drafts so far, so their number must not grow with the meeting. */
const MOST_PARTIALS = 24;

export async function writeMinutes(
  transcript: Transcript,
  settings: MinutesSettings,
  models: Models,
  { onPartial, ...task }: Streaming<Minutes> = {},
): Promise<Minutes> {
  if (models.onServer && settings.condense === 'buckets')
    throw new InputError(
      '--condense buckets pools embeddings, and a server takes only text. Use --condense sentences.',
    );
  const language = await detectLanguage(transcript.utterances);
  const meeting = indexMeeting(transcript, language);
  const sentences = cleanSentences(transcript.utterances, language);
  // The reconstructor knows only English.
  const condensed = language === 'en' && settings.detail !== 'full' && wordCount(sentences) >= WORTH_CONDENSING;
  const anchors = condensed ? await (await models.reconstructor(task)).anchors(sentences, settings, task) : undefined;

  const ranges = cutIntoPassages(meeting);
  const passages = excerptsOf(meeting, sentences, ranges, anchors, settings)
    .map((excerpt, at) => ({ excerpt, range: ranges[at]! }))
    .filter(({ excerpt, range }) => excerpt.sentences.length > 0 && hasSubstance(meeting, range));
  const excerpts = passages.map(({ excerpt }) => excerpt);
  const held = anchors && anchorsIn(transcript.utterances.length, sentences, anchors);
  const bodyOf = (drafts: Draft[], more: Drafted[] = []): Body =>
    assemble(
      meeting,
      [...drafts.flatMap((draft, at) => ({ draft, range: passages[at]!.range })), ...more],
      transcript.agenda,
    );
  const write = async (given: Excerpt[], drafting: Drafting): Promise<Draft[]> =>
    given.length > 0 ? (await models.writer(task)).draft(given, language, drafting) : [];
  const minutesOf = (summary: Item[], body: Body): Minutes => ({
    version: 1,
    language,
    summary,
    ...body,
    warnings: [],
    anchors: held,
    transcript,
  });

  // These know only English. They come first, so that a failure costs none of the writer's time.
  const checker = language === 'en' && excerpts.length > 0 ? await models.checker(task) : undefined;
  if (checker) meeting.spots = await (await models.spotter(task)).spots(meeting, task);
  await models.makeRoom?.();
  const verified = async (draft: Draft, range: Range): Promise<Draft> =>
    checker ? verify(meeting, range, draft, checker, task) : draft;

  // A sparse array, since passages finish in any order.
  const finished: Draft[] = [];

  const onDraft = async (draft: Draft, at: number): Promise<void> => {
    finished[at] = await verified(draft, passages[at]!.range);
    const isDue = Object.keys(finished).length % Math.ceil(passages.length / MOST_PARTIALS) === 0;
    if (isDue) onPartial?.(minutesOf([], bodyOf(finished)));
  };
  await write(excerpts, { ...task, onDraft });
  const leads = leadsOf(meeting, bodyOf(finished));
  const looks = await write(
    leads.map(({ excerpt }) => excerpt),
    task,
  );
  const second: Drafted[] = [];
  for (const [at, lead] of leads.entries()) {
    const draft = await verified(followedUp(meeting, lead, looks[at]!), lead.range);
    second.push({ draft, range: lead.range, isSecondLook: true });
  }
  const body = bodyOf(finished, second);
  const weight = weigher(meeting, body, finished, held);
  const budget = Math.max(LEAST_NOTES, wordCount(sentences) / DETAIL[settings.detail].wordsPerNote);
  const topics = trimNotes(body.topics, Math.round(budget), weight).map(withoutRepeatedAttribution);
  const minutes = minutesOf(summaryOf(meeting, body, weight), { ...body, topics });
  return models.onServer && mostlyFailed(body) ? { ...minutes, warnings: [MOSTLY_FAILED] } : minutes;
}

const MOSTLY_FAILED =
  "Most of what the server's model wrote failed its check, so decisions and actions may be missing. Try a larger model.";

function mostlyFailed({ decisions, actions, problems, topics, dropped }: Body): boolean {
  return dropped > [decisions, actions, problems, ...topics.map(({ notes }) => notes)].flat().length;
}
