import type { Reconstructor } from '../condense/reconstructor.ts';
import type { Task } from '../core/progress.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import { indexMeeting } from '../evidence/index.ts';
import type { Ranker } from '../relevance/ranker.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { detectLanguage } from '../transcript/language.ts';
import type { Writer } from '../writers/writer.ts';
import { assemble } from './assemble.ts';
import { DETAIL, excerptsOf, hasSubstance, wordCount } from './excerpts.ts';
import { trimNotes, withoutRepeatedAttribution } from './notes.ts';
import type { MinutesSettings } from './options.ts';
import { writeSummary } from './summary.ts';
import { cutIntoPassages } from './topics.ts';
import { anchorWeight } from './weight.ts';

/** Each is asked for only if the meeting needs it. */
export type Models = {
  reconstructor(task: Task): Promise<Pick<Reconstructor, 'anchors'>>;
  ranker(task: Task): Promise<Pick<Ranker, 'index'>>;
  writer(task: Task): Promise<Writer>;
};

/** A meeting shorter than this has little to spare, and is read whole in the time that finding anchors would take. */
const WORTH_CONDENSING = 1000;
const LEAST_NOTES = 6;

export async function writeMinutes(
  transcript: Transcript,
  settings: MinutesSettings,
  models: Models,
  task: Task = {},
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
  const drafts = excerpts.length > 0 ? await (await models.writer(task)).draft(excerpts, language, task) : [];
  const body = assemble(
    meeting,
    drafts.map((draft, at) => ({ draft, range: passages[at]!.range })),
    transcript.agenda,
  );

  const weight = anchorWeight(sentences, anchors ?? []);
  const { summary, dropped } = await writeSummary(meeting, body, weight, async (titles) =>
    (await models.writer(task)).describe(titles, language, task),
  );
  const budget = Math.max(LEAST_NOTES, wordCount(sentences) / DETAIL[settings.detail].wordsPerNote);
  const topics = trimNotes(body.topics, Math.round(budget), weight).map(withoutRepeatedAttribution);
  return { version: 1, language, summary, ...body, topics, dropped: body.dropped + dropped, warnings: [], transcript };
}
