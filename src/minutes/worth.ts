import type { Place } from '../condense/windows.ts';
import type { Language } from '../core/types.ts';
import { type Cue, cuePattern } from '../evidence/cues.ts';
import { timePhrases } from '../evidence/times.ts';
import { fromNeighbours } from '../relevance/neighbours.ts';
import type { Sentence } from '../transcript/clean.ts';
import { plainSpeech, termsOf } from '../transcript/terms.ts';

// Rounded from logistic regressions on the validation passages and AMI's validation meetings, then balanced so that
// the proof of decisions and actions does not crowd out the discussion.
const WEIGHTS = { terms: 1.2, anchors: 0.1, time: 0.6, figure: 0.3, commitmentsNearby: 1.3, withinTurn: 0.4 };
const CUE_WEIGHTS: [Cue, number][] = [
  ['settle', 1.1],
  ['motion', 1.1],
  ['promise', 0.7],
  ['errand', 0.4],
  ['plan', 0.35],
  ['choice', 0.25],
  ['request', 0.2],
  // Not fitted: reversals are rare in the labels, but losing one leaves a wrong decision standing.
  ['reverse', 0.3],
  ['past', -0.1],
  ['logistics', -0.3],
];
const COMMITMENTS: Cue[] = ['promise', 'plan', 'request', 'settle', 'errand'];
/** In words. What a task is about is often said just before or after it is taken on. */
const COMMITMENT_REACH = 25;

/** How much each sentence deserves a place in a condensed meeting. Only the order of the values means anything. */
export function worthOf(sentences: readonly Sentence[], anchors: readonly Place[], language: Language): number[] {
  const held = sentences.map(() => 0);
  for (const { sentence } of anchors) held[sentence]!++;
  const texts = sentences.map(({ words }) => words.join(' '));
  const plain = texts.map((text) => plainSpeech(text, language));
  const says = (speech: string, cue: Cue): boolean => cuePattern(cue, language).test(speech);
  const nearby = fromNeighbours(
    plain.map((speech) => Number(COMMITMENTS.some((cue) => says(speech, cue)))),
    sentences.map(({ words }) => words.length),
    COMMITMENT_REACH,
  );
  // A sentence within a turn is more often part of a point being made, and can share its line's label and time.
  const sameSpeaker = (at: number, other: number): number =>
    Number(sentences[other]?.speaker === sentences[at]!.speaker);
  return plain.map(
    (speech, at) =>
      WEIGHTS.terms * Math.log1p(new Set(termsOf(speech, language)).size) +
      WEIGHTS.anchors * Math.log1p(held[at]!) +
      WEIGHTS.time * Number(timePhrases(texts[at]!, language).length > 0) +
      WEIGHTS.figure * Number(/\d/.test(speech)) +
      WEIGHTS.commitmentsNearby * Math.log1p(nearby[at]!) +
      WEIGHTS.withinTurn * (sameSpeaker(at, at - 1) + sameSpeaker(at, at + 1)) +
      CUE_WEIGHTS.reduce((total, [cue, weight]) => total + (says(speech, cue) ? weight : 0), 0),
  );
}
