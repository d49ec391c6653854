import type { Reconstructor } from '../condense/reconstructor.ts';
import type { Streaming, Task } from '../core/progress.ts';
import type { Item, Minutes, Transcript } from '../core/types.ts';
import { cutIntoPassages, indexMeeting } from '../evidence/index.ts';
import type { Ranker } from '../relevance/ranker.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { detectLanguage } from '../transcript/language.ts';
import type { Draft, Writer } from '../writers/writer.ts';
import { assemble, type Body } from './assemble.ts';
import { DETAIL, excerptsOf, hasSubstance, wordCount } from './excerpts.ts';
import { trimNotes, withoutRepeatedAttribution } from './notes.ts';
import type { MinutesSettings } from './options.ts';
import { writeSummary } from './summary.ts';
import { anchorsIn, anchorWeight } from './weight.ts';

/** Each is asked for only if the meeting needs it. */
export type Models = {
  reconstructor(task: Task): Promise<Pick<Reconstructor, 'anchors' | 'tokenizer' | 'retracer'>>;
  ranker(task: Task): Promise<Pick<Ranker, 'index'>>;
  writer(task: Task): Promise<Writer>;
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
  const bodyOf = (drafts: Draft[]): Body =>
    assemble(
      meeting,
      drafts.flatMap((draft, at) => ({ draft, range: passages[at]!.range })),
      transcript.agenda,
    );
  const minutesOf = (summary: Item[], body: Body): Minutes => ({
    version: 1,
    language,
    summary,
    ...body,
    warnings: [],
    anchors: held,
    transcript,
  });

  // A sparse array, since passages finish in any order.
  const finished: Draft[] = [];
  const onDraft = (draft: Draft, at: number): void => {
    finished[at] = draft;
    const isDue = Object.keys(finished).length % Math.ceil(passages.length / MOST_PARTIALS) === 0;
    if (isDue) onPartial?.(minutesOf([], bodyOf(finished)));
  };
  const body = bodyOf(
    excerpts.length > 0 ? await (await models.writer(task)).draft(excerpts, language, { ...task, onDraft }) : [],
  );

  const weight = anchorWeight(held);
  const { summary, dropped } = await writeSummary(meeting, body, weight, async (titles) =>
    (await models.writer(task)).describe(titles, language, task),
  );
  const budget = Math.max(LEAST_NOTES, wordCount(sentences) / DETAIL[settings.detail].wordsPerNote);
  const topics = trimNotes(body.topics, Math.round(budget), weight).map(withoutRepeatedAttribution);
  return minutesOf(summary, { ...body, topics, dropped: body.dropped + dropped });
}
