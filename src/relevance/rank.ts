import type { Utterance } from '../core/types.ts';
import { countWords } from '../transcript/words.ts';
import type { KeywordIndex } from './keywords.ts';

const REACH = 40;

/** How relevant each utterance is to a question, from 0 for the meeting's least to 1 for its most. */
export function rankUtterances(
  utterances: readonly Utterance[],
  keywords: KeywordIndex,
  question: string,
  cosines: readonly number[],
): number[] {
  const words = utterances.map(({ text }) => countWords(text));
  const matches = keywords.matches(question);
  const named = keywords.speakersNamed(question);
  const shared = toUnit(utterances.map((_, at) => matches.reduce((total, weights) => total + weights[at]!, 0)));
  const own = toUnit(cosines).map((meaning, at) => (meaning + shared[at]!) ** 2);
  const near = [...own];
  for (let at = 1; at < near.length; at++)
    near[at] = Math.max(near[at]!, near[at - 1]! * Math.exp(-words[at - 1]! / REACH));
  return toUnit(own.map((score, at) => (score + near[at]!) * (named.has(utterances[at]!.speaker ?? '') ? 1.3 : 1)));
}

function toUnit(values: readonly number[]): number[] {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return values.map((value) => (most > least ? (value - least) / (most - least) : 0));
}
