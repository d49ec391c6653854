import type { Place } from '../condense/windows.ts';
import type { Item } from '../core/types.ts';
import type { Sentence } from '../transcript/clean.ts';

/** How many anchors each of a meeting's utterances holds. */
export function anchorsIn(utterances: number, sentences: readonly Sentence[], anchors: readonly Place[]): number[] {
  const held = new Array<number>(utterances).fill(0);
  for (const { sentence } of anchors) held[sentences[sentence]!.utterance]!++;
  return held;
}

/** How much an item matters: one, plus the mean number of anchors in the utterances that it cites. */
export function anchorWeight(held: readonly number[] = []): (item: Item) => number {
  return ({ citations }) =>
    1 + citations.reduce((total, utterance) => total + (held[utterance] ?? 0), 0) / citations.length;
}
