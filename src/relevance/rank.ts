import type { Utterance } from '../core/types.ts';
import { countWords } from '../transcript/words.ts';
import type { KeywordIndex } from './keywords.ts';
import { fromNeighbours } from './neighbours.ts';

// These were chosen for recall of the proof in 700 words, on the validation passages and QMSum's validation spans.
/** An utterance of fewer words, such as "Which one?", resembles any question, so its cosine counts for less. */
const FULL_WORDS = 6;
const KEYWORD_WEIGHT = 0.5;
const NAMED_SPEAKER_FACTOR = 1.5;
/** An utterance lifts those around it by this power of its score, so that only strong matches do. */
const LIFT_POWER = 4;
/** The distance in words at which the lift has fallen to 1/e: about the length of a topic. */
const LIFT_REACH = 300;

/** How relevant each utterance is to a question, from 0 for the meeting's least to 1 for its most. */
export function rankUtterances(
  utterances: readonly Utterance[],
  keywords: KeywordIndex,
  question: string,
  cosines: readonly number[],
): number[] {
  const words = utterances.map(({ text }) => countWords(text));
  const meaning = toUnit(cosines.map((cosine, at) => Math.max(cosine, 0) * Math.min(words[at]! / FULL_WORDS, 1)));
  const shared = toUnit(keywords.scores(question));
  const named = keywords.speakersNamed(question);
  const own = toUnit(
    utterances.map(({ speaker }, at) => {
      const factor = speaker !== null && named.has(speaker) ? NAMED_SPEAKER_FACTOR : 1;
      return factor * (meaning[at]! + KEYWORD_WEIGHT * shared[at]!);
    }),
  );
  const lifts = own.map((score) => score ** LIFT_POWER);
  const lifted = fromNeighbours(lifts, words, LIFT_REACH);
  const topic = toUnit(lifts.map((lift, at) => lift + lifted[at]!));
  return toUnit(own.map((score, at) => score + topic[at]!));
}

function toUnit(values: readonly number[]): number[] {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return values.map((value) => (most > least ? (value - least) / (most - least) : 0));
}
