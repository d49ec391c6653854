import type { Reconstructor } from '../condense/reconstructor.ts';
import { InputError } from '../core/errors.ts';
import type { Streaming, Task } from '../core/progress.ts';
import type { Item, Minutes, Topic, Transcript } from '../core/types.ts';
import { cutIntoPassages, indexMeeting, type Meeting } from '../evidence/index.ts';
import type { Checker } from '../evidence/meaning.ts';
import type { Picker } from '../evidence/picker.ts';
import type { Spotter } from '../evidence/spotter.ts';
import type { Ranker } from '../relevance/ranker.ts';
import { cleanSentences, type Sentence } from '../transcript/clean.ts';
import { detectLanguage } from '../transcript/language.ts';
import type { BartWriter } from '../writers/bart.ts';
import type { Draft, Writer } from '../writers/writer.ts';
import { asidesOf, withAsides } from './asides.ts';
import { assemble, type Body, type Drafted } from './assemble.ts';
import { draftedFrom } from './drafted.ts';
import { excerptsOf, hasSubstance, noteBudget, wordCount } from './excerpts.ts';
import { type Lead, leadsOf } from './leads.ts';
import { trimNotes, withoutRepeatedAttribution } from './notes.ts';
import type { MinutesSettings } from './options.ts';
import { withoutRepeats } from './repeats/meaning.ts';
import { summaryOf } from './summary.ts';
import type { Translator } from './translate.ts';
import { anchorsIn, weigher } from './weight.ts';

/** Each is asked for only if the meeting needs it. */
export type Models = {
  reconstructor(task: Task): Promise<Pick<Reconstructor, 'anchors' | 'tokenizer' | 'retracer' | 'trainedOn'>>;
  ranker(task: Task): Promise<Pick<Ranker, 'index'>>;
  writer(task: Task): Promise<Writer>;
  checker(task: Task): Promise<Checker>;
  spotter(task: Task): Promise<Pick<Spotter, 'spots'>>;
  /** Present if the writer has an adapter, which has learnt to word one point at a time. */
  picker?(task: Task): Promise<Pick<Picker, 'saliences'>>;
  summarizer(task: Task): Promise<BartWriter>;
  answerer(task: Task): Promise<BartWriter>;
  /** Frees the reconstructor, the spotter and the picker, which load in seconds and would add to the writer's peak of memory. */
  makeRoom?(): Promise<void>;
  /** The writer is behind a server: it takes only text, and nothing is known of how well it writes. */
  onServer?: boolean;
  /** Present when results are wanted in one language, whatever the meeting's. */
  translator?: Translator;
};

/** A meeting shorter than this has little to spare, and is read whole in the time that finding anchors would take. */
const WORTH_CONDENSING = 1000;
/** Each partial result checks all the drafts so far, so their number must not grow with the meeting. */
const MOST_PARTIALS = 16;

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
  // These know only English. They come before the writer, so that a failure costs none of its time.
  const isHeard = language === 'en' && ranges.some((range) => hasSubstance(meeting, range));
  const checker = isHeard ? await models.checker(task) : undefined;
  if (isHeard) await listen(meeting, models, task);
  await models.makeRoom?.();

  const passages = excerptsOf(meeting, sentences, ranges, anchors, settings)
    .map((excerpt, at) => ({ excerpt, range: ranges[at]! }))
    .filter(({ excerpt, range }) => excerpt.sentences.length > 0 && hasSubstance(meeting, range));
  const held = anchors && anchorsIn(transcript.utterances.length, sentences, anchors);
  const minutesOf = (summary: Item[], body: Body): Minutes => ({
    version: 1,
    language,
    summary,
    ...body,
    warnings: [],
    anchors: held,
    transcript,
  });

  // A sparse array, since drafts finish in any order.
  const drafted: Drafted[] = [];
  const bodySoFar = (): Body => assemble(meeting, drafted.flat(), transcript.agenda);
  const write = async (given: readonly (Lead | Omit<Lead, 'spotted'>)[]): Promise<void> => {
    const first = drafted.length;
    let finished = 0;
    const onDraft = async (written: Draft, at: number): Promise<void> => {
      drafted[first + at] = await draftedFrom(meeting, given[at]!, written, checker, task);
      if (++finished % Math.ceil(given.length / MOST_PARTIALS) === 0) onPartial?.(minutesOf([], bodySoFar()));
    };
    const excerpts = given.map(({ excerpt }) => excerpt);
    if (excerpts.length > 0) await (await models.writer(task)).draft(excerpts, language, { ...task, onDraft });
  };
  const budget = noteBudget(sentences, settings.detail);
  await write(passages);
  await write(leadsOf(meeting, bodySoFar(), budget.points));

  const found = checker ? await withoutRepeats(meeting, bodySoFar(), checker, task) : bodySoFar();
  const body = { ...found, topics: await retitled(meeting, sentences, found.topics, transcript.agenda, models, task) };
  const weight = weigher(
    meeting,
    body,
    drafted.map(({ draft }) => draft),
    held,
  );
  const topics = trimNotes(body.topics, budget.notes, weight).map(withoutRepeatedAttribution);
  const minutes = minutesOf(summaryOf(meeting, body, weight), { ...body, topics });
  return models.onServer && mostlyFailed(body) ? { ...minutes, warnings: [MOSTLY_FAILED] } : minutes;
}

/** Marks the sentences of an English meeting in which the small models hear a task, a decision or a point. */
export async function listen(meeting: Meeting, models: Pick<Models, 'spotter' | 'picker'>, task: Task): Promise<void> {
  meeting.spots = await (await models.spotter(task)).spots(meeting, task);
  meeting.saliences = await (await models.picker?.(task))?.saliences(meeting, task);
}

/** Has the writer name the subject of the notes that stand under another's title. */
async function retitled(
  meeting: Meeting,
  sentences: readonly Sentence[],
  topics: Topic[],
  agenda: readonly string[] | undefined,
  models: Pick<Models, 'writer'>,
  task: Task,
): Promise<Topic[]> {
  const asides = asidesOf(meeting, topics);
  if (asides.length === 0) return topics;
  const excerpts = asides.map(({ range }) => ({
    sentences: sentences.filter(({ utterance }) => utterance >= range.start && utterance < range.end),
    owners: [],
    notes: 0,
    isAside: true,
  }));
  const drafts = await (await models.writer(task)).draft(excerpts, meeting.language, task);
  const titled = asides.map((aside, at) => ({ ...aside, title: drafts[at]!.title }));
  return withAsides(meeting, topics, titled, agenda);
}

const MOSTLY_FAILED =
  "Most of what the server's model wrote failed its check, so decisions and actions may be missing. Try a larger model.";

function mostlyFailed({ decisions, actions, problems, topics, dropped }: Body): boolean {
  return dropped > [decisions, actions, problems, ...topics.map(({ notes }) => notes)].flat().length;
}
