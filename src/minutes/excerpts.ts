import { keepAnchorRich } from '../condense/sentences.ts';
import type { Place } from '../condense/windows.ts';
import type { Language } from '../core/types.ts';
import { cuePattern } from '../evidence/cues.ts';
import { type Meeting, ownerCandidates, type Range } from '../evidence/index.ts';
import type { Sentence } from '../transcript/clean.ts';
import { plainSpeech, termsOf } from '../transcript/terms.ts';
import type { Excerpt } from '../writers/writer.ts';
import type { MinutesSettings } from './options.ts';

/**
 * The share of a passage's cleaned words that the writer reads, the notes that it may write for a passage,
 * and how many words of the meeting each note that is kept stands for. Decisions and actions are never cut for length.
 */
export const DETAIL = {
  brief: { share: 0.55, notes: 4, wordsPerNote: 500 },
  standard: { share: 0.8, notes: 6, wordsPerNote: 120 },
  full: { share: 1, notes: 6, wordsPerNote: 100 },
} as const;

export const wordCount = (sentences: readonly Sentence[]): number =>
  sentences.reduce((total, { words }) => total + words.length, 0);

const LEAST_NOTES = 6;
/** Not every point that is worded passes the checks. */
const POINTS_A_NOTE = 1.25;

/** How many notes are kept, and how many points are worded for them. */
export function noteBudget(
  sentences: readonly Sentence[],
  detail: keyof typeof DETAIL,
): { notes: number; points: number } {
  const notes = Math.round(Math.max(LEAST_NOTES, wordCount(sentences) / DETAIL[detail].wordsPerNote));
  return { notes, points: Math.round(POINTS_A_NOTE * notes) };
}

/** What the writer is given for each passage. Without `anchors`, nothing is condensed. */
export function excerptsOf(
  meeting: Meeting,
  sentences: readonly Sentence[],
  ranges: readonly Range[],
  anchors: readonly Place[] | undefined,
  { detail, condense }: Pick<MinutesSettings, 'detail' | 'condense'>,
): Excerpt[] {
  const { share } = DETAIL[detail];
  const notes = meeting.saliences ? 0 : DETAIL[detail].notes;
  let next = 0;
  return ranges.map((range) => {
    const first = next;
    while (next < sentences.length && sentences[next]!.utterance < range.end) next++;
    const whole = {
      sentences: withoutLoops(sentences.slice(first, next)),
      owners: ownerCandidates(meeting, range),
      notes,
    };
    if (!anchors) return whole;
    const own = anchors.flatMap(({ sentence, word }) => {
      const at = sentence >= first && sentence < next ? whole.sentences.indexOf(sentences[sentence]!) : -1;
      return at < 0 ? [] : [{ sentence: at, word }];
    });
    if (condense === 'buckets') return { ...whole, pooling: { anchors: own, share } };
    const budget = share * wordCount(whole.sentences);
    return {
      ...whole,
      sentences: keepAnchorRich(whole.sentences, own, budget, (sentence) =>
        mayCommit(sentence.words.join(' '), meeting.language),
      ),
    };
  });
}

/** A recogniser that hears silence can print one phrase hundreds of times. */
function withoutLoops(sentences: Sentence[]): Sentence[] {
  const said = ({ speaker, words }: Sentence): string => `${speaker} ${words.join(' ')}`;
  return sentences.filter((sentence, at) => at === 0 || said(sentence) !== said(sentences[at - 1]!));
}

/** Anchors mark what the talk turns on, which a promise made in passing often is not. */
export function mayCommit(speech: string, language: Language): boolean {
  const plain = plainSpeech(speech, language);
  return (['promise', 'plan', 'request', 'settle', 'reverse'] as const).some((cue) =>
    cuePattern(cue, language).test(plain),
  );
}

const PLEASANTRIES =
  'hi hello hey good morning afternoon evening everyone thanks thank okay bye goodbye see later fine great watching';
const LEAST_TERMS = 3;

/** Whether a passage holds more than greetings. A model that is asked for minutes of nothing makes some up. */
export function hasSubstance({ lines, language }: Meeting, { start, end }: Range): boolean {
  const terms = new Set(lines.slice(start, end).flatMap((line) => [...line.terms]));
  for (const term of termsOf(PLEASANTRIES, language)) terms.delete(term);
  return terms.size >= LEAST_TERMS;
}
