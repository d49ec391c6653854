import { itemsAbout } from '../answers/from-minutes.ts';
import { checkQuestion } from '../answers/question.ts';
import { scopeOf } from '../answers/scope.ts';
import { InputError } from '../core/errors.ts';
import { type Answer, type Item, LANGUAGES, type Transcript } from '../core/types.ts';
import { indexMeeting } from '../evidence/index.ts';
import { detectLanguage } from '../transcript/language.ts';
import { fold, isStopWord } from '../transcript/terms.ts';
import { excerptOf, originalIndexes } from './excerpt.ts';
import type { Library } from './library.ts';
import type { Relevant } from './search.ts';
import type { MeetingName, StoredMeeting } from './types.ts';

export type Ask = (transcript: Transcript, question: string) => Promise<Answer>;

export type LibraryCitation = {
  /** The meeting's id. */
  meeting: string;
  date: string | null;
  /** An index into the stored transcript. */
  utterance: number;
  /** Seconds from the start of the meeting. */
  time: number | null;
  speaker: string | null;
  text: string;
};

/** A sentence rests on one meeting only. */
export type LibrarySentence = {
  text: string;
  origin: Item['origin'];
  meeting: MeetingName;
  /** Several meetings answered, and this one has a later date than any other of them. */
  latest: boolean;
  citations: LibraryCitation[];
};

export type LibraryAnswer = {
  version: 1;
  question: string;
  answered: boolean;
  /** Meeting by meeting: those without a date, and then from the oldest to the newest. */
  sentences: LibrarySentence[];
  /** The meetings that were read, in the same order. */
  read: MeetingName[];
  warnings: string[];
};

/** Each costs a run of the writer. */
const MEETINGS_READ = 4;
/** The share of the best score with which the newest meeting is read, even if others match better. */
const NEWEST_SHARE = 0.3;

/**
 * Answers from the meetings that match the question best. Each is asked apart, so no sentence mixes two of them.
 *
 * @example
 * await askLibrary(library, 'What did we decide about pricing?', (speech, question) => minuta.ask(speech, question));
 */
export async function askLibrary(library: Library, asked: string, ask: Ask): Promise<LibraryAnswer> {
  const question = checkQuestion(asked);
  const scope = scopeOf(question);
  const matching = library.relevant(searchWords(scope.read === 'minutes' ? scope.about : question));
  // "What are the action items?" names no subject, and then the newest meetings are meant.
  const candidates =
    matching.length === 0 && scope.read === 'minutes'
      ? library
          .list()
          .map(({ id, title, date }): Relevant => ({ meeting: { id, title, date }, score: 0, stretches: [] }))
      : matching;
  const chosen = choose(candidates);
  const warnings =
    candidates.length > chosen.length ? [`Only ${chosen.length} meetings were read, and others may say more.`] : [];

  const read: MeetingName[] = [];
  const sentences: LibrarySentence[] = [];
  const refusals: InputError[] = [];
  for (const { meeting, stretches } of chosen) {
    try {
      const stored = library.get(meeting.id);
      const found = await answerFrom(stored, stretches, question, ask);
      warnings.push(...found.warnings.filter((warning) => !warnings.includes(warning)));
      sentences.push(...found.sentences.map((item) => sentenceOf(item, stored)));
      read.push(meeting);
    } catch (error) {
      // One meeting in a language that the writer does not know must not silence the others.
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
      warnings.push(`${meeting.title ?? meeting.id} was not read. ${error.message}`);
    }
  }
  if (read.length === 0 && refusals[0]) throw refusals[0];
  return { version: 1, question, answered: sentences.length > 0, sentences: markLatest(sentences), read, warnings };
}

/** The question's words, less the stop words of whichever language has the most of them in it. */
function searchWords(question: string): string[] {
  const words = [...new Set(question.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].filter((word) => /\d|../u.test(word));
  return LANGUAGES.map((language) => words.filter((word) => !isStopWord(fold(word), language))).reduce((a, b) =>
    b.length < a.length ? b : a,
  );
}

const byDate = (a: Relevant, b: Relevant): number => (a.meeting.date ?? '').localeCompare(b.meeting.date ?? '');

/** A decision is reversed in a sentence, after being argued for an hour, so the newest good match is always read. */
function choose(candidates: Relevant[]): Relevant[] {
  const good = candidates.filter(({ score }) => score >= NEWEST_SHARE * candidates[0]!.score);
  const newest = good.sort((a, b) => byDate(b, a)).slice(0, 1);
  return [...new Set([...newest, ...candidates])].slice(0, MEETINGS_READ).sort(byDate);
}

async function answerFrom(
  { transcript, minutes }: StoredMeeting,
  stretches: Relevant['stretches'],
  question: string,
  ask: Ask,
): Promise<Pick<Answer, 'sentences' | 'warnings'>> {
  const scope = scopeOf(question);
  // A list comes from the stored minutes, which hold the user's corrections and ticks.
  if (scope.read === 'minutes' && minutes) {
    const meeting = indexMeeting(transcript, await detectLanguage(transcript.utterances));
    return { sentences: itemsAbout(meeting, minutes, scope.sections, scope.about), warnings: [] };
  }
  const kept = scope.read === 'excerpt' ? excerptOf(transcript, stretches) : [...transcript.utterances.keys()];
  const excerpt = { ...transcript, utterances: kept.map((index) => transcript.utterances[index]!) };
  const answer = await ask(excerpt, question);
  const inExcerpt = originalIndexes(answer.transcript, excerpt);
  const sentences = answer.sentences.map((sentence) => ({
    ...sentence,
    citations: [...new Set(sentence.citations.map((index) => kept[inExcerpt[index]!]!))],
  }));
  return { sentences, warnings: answer.warnings };
}

function sentenceOf(item: Item, { id, title, date, transcript }: StoredMeeting): LibrarySentence {
  const citations = item.citations.map((utterance): LibraryCitation => {
    const { start, speaker, text } = transcript.utterances[utterance]!;
    return { meeting: id, date, utterance, time: start, speaker, text };
  });
  return { text: item.text, origin: item.origin, meeting: { id, title, date }, latest: false, citations };
}

function markLatest(sentences: LibrarySentence[]): LibrarySentence[] {
  const last = sentences.at(-1)?.meeting;
  const others = sentences.filter(({ meeting }) => meeting.id !== last?.id);
  // A meeting without a date may be the later one.
  const isKnown = others.length > 0 && others.every(({ meeting: { date } }) => date !== null && date !== last?.date);
  return sentences.map((sentence) => ({ ...sentence, latest: isKnown && sentence.meeting.id === last?.id }));
}
