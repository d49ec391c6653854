import type { Place } from '../condense/windows.ts';
import type { Item } from '../core/types.ts';
import type { Sentence } from '../transcript/clean.ts';

/** How much an item matters: one, plus the mean number of anchors in the utterances that it cites. */
export function anchorWeight(sentences: readonly Sentence[], anchors: readonly Place[]): (item: Item) => number {
  const held = new Map<number, number>();
  for (const { sentence } of anchors) {
    const { utterance } = sentences[sentence]!;
    held.set(utterance, (held.get(utterance) ?? 0) + 1);
  }
  return ({ citations }) =>
    1 + citations.reduce((total, utterance) => total + (held.get(utterance) ?? 0), 0) / citations.length;
}
