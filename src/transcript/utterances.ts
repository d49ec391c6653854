// Cues come in every size, from a word to a ten-minute turn. Utterances are a few sentences by one person.
import type { Utterance } from '../core/types.ts';
import { endsSentence } from './sentences.ts';
import { toMillisecond } from './time.ts';
import type { TimedCue } from './timing.ts';
import { countWords } from './words.ts';

const TARGET_WORDS = 60;
const MOST_WORDS = 70;
const FEWEST_WORDS = 12;
/** A caller's own utterances are left whole up to this length. */
const MOST_WORDS_GIVEN = 100;

/** Pauses, in seconds, that end an utterance. Without names, a short one may be a change of speaker. */
const PAUSE = { unnamed: 0.8, afterSentence: 8, anywhere: 30 };
const CONNECTIVE = /^(?:and|but|so|because|then|okay|now|which|if|when|mais|donc|pero|aber|und|ma|mas)$/i;

/** A word, and where it stands in its cue: `from` and `to` run from 0 to 1. */
type Word = { text: string; cue: TimedCue; from: number; to: number };

export function joinCues(cues: TimedCue[]): Utterance[] {
  const runs: TimedCue[][] = [];
  for (const [index, cue] of cues.entries()) {
    if (index > 0 && continues(cues[index - 1]!, cue)) runs.at(-1)!.push(cue);
    else runs.push([cue]);
  }
  return runs.flatMap((run) => divide(run.flatMap(wordsOf)).map(toUtterance));
}

/** Splits only what is too long to cite, so that a finished transcript keeps its indexes. */
export function keepUtterances(cues: TimedCue[]): Utterance[] {
  return cues.flatMap((cue) => {
    const words = wordsOf(cue);
    return (words.length > MOST_WORDS_GIVEN ? divide(words) : [words]).map(toUtterance);
  });
}

/** Splits a long cue into cues with times of their own, so that part of it can be removed. */
export function splitCue(cue: TimedCue): TimedCue[] {
  if (countWords(cue.text) <= MOST_WORDS) return [cue];
  return divide(wordsOf(cue)).map((words) => ({ ...cue, ...toUtterance(words), until: timeAt(cue, words.at(-1)!.to) }));
}

function continues(before: TimedCue, cue: TimedCue): boolean {
  if (cue.speaker !== before.speaker || cue.opensTurn || cue.chat || before.chat) return false;
  if (cue.start === null || before.until === null) return true;
  const pause = Math.max(cue.start - before.until, before.start! - cue.start);
  if (!endsSentence(before.text.slice(before.text.lastIndexOf(' ') + 1))) return pause < PAUSE.anywhere;
  return pause < (cue.speaker === null ? PAUSE.unnamed : PAUSE.afterSentence);
}

function wordsOf(cue: TimedCue): Word[] {
  return cue.text
    .split(' ')
    .map((text, index, { length }) => ({ text, cue, from: index / length, to: (index + 1) / length }));
}

function divide(words: Word[]): Word[][] {
  const pieces: Word[][] = [];
  let first = 0;
  while (words.length - first > MOST_WORDS) {
    const left = words.length - first;
    const target = left / Math.ceil(left / TARGET_WORDS);
    let [best, bestScore] = [0, Number.NEGATIVE_INFINITY];
    for (let length = FEWEST_WORDS; length <= Math.min(MOST_WORDS, left - 4); length++) {
      const score = breakWorth(words[first + length - 1]!, words[first + length]!) - Math.abs(length - target);
      if (score > bestScore) [best, bestScore] = [length, score];
    }
    pieces.push(words.slice(first, first + best));
    first += best;
  }
  pieces.push(words.slice(first));
  return pieces;
}

/** How many words from the target length it is worth going, to break between these two. */
function breakWorth(word: Word, next: Word): number {
  const betweenCues = next.from === 0 && word.from > 0 ? 12 : 0;
  // A full stop before a small letter is often the recogniser's mistake.
  if (endsSentence(word.text, next.text)) return (/^\p{Ll}/u.test(next.text) ? 60 : 75) + betweenCues;
  return betweenCues + (/[,;:]$/.test(word.text) ? 8 : 0) + (CONNECTIVE.test(next.text) ? 8 : 0);
}

function timeAt({ start, until }: TimedCue, share: number): number | null {
  return start === null || until === null ? start : toMillisecond(start + (until - start) * share);
}

function toUtterance(words: Word[]): Utterance {
  const [first, last] = [words[0]!, words.at(-1)!];
  const start = timeAt(first.cue, first.from);
  const end = last.cue.end === null || last.to === 1 ? last.cue.end : timeAt(last.cue, last.to);
  return {
    speaker: first.cue.speaker,
    start,
    end: end === null ? null : Math.max(toMillisecond(end), start ?? 0),
    text: words.map((word) => word.text).join(' '),
    ...(start !== null && (first.from > 0 || first.cue.approximate) && { approximate: true }),
    ...(first.cue.chat && { chat: true }),
  };
}
