import type { Transcript } from '../core/types.ts';
import { countWords, tidy } from '../transcript/words.ts';

/** More than the writer reads, so that the ranking by meaning still has a choice. */
const EXCERPT_WORDS = 2500;
/** Utterances on each side of a stretch. A reply, or a change of mind, comes after. */
const CONTEXT = { before: 2, after: 4 };

/** The utterances of the best stretches, in order. A short meeting, or one that matched by title alone, is kept whole. */
export function excerptOf({ utterances }: Transcript, stretches: readonly [number, number][]): number[] {
  const words = utterances.map(({ text }) => countWords(text));
  if (stretches.length === 0 || words.reduce((sum, count) => sum + count, 0) <= EXCERPT_WORDS) return [...words.keys()];
  const kept = new Set<number>();
  let left = EXCERPT_WORDS;
  for (const [first, last] of stretches) {
    if (left <= 0) break;
    const end = Math.min(last + CONTEXT.after, words.length - 1);
    for (let index = Math.max(first - CONTEXT.before, 0); index <= end; index++) {
      if (!kept.has(index)) left -= words[index]!;
      kept.add(index);
    }
  }
  return [...kept].sort((a, b) => a - b);
}

/** For each utterance of a transcript as it was read again, its index in the one given. Reading splits very long ones. */
export function originalIndexes(reread: Transcript, given: Transcript): number[] {
  const ownerOfWord = given.utterances.flatMap(({ text }, index) =>
    new Array<number>(countWords(tidy(text))).fill(index),
  );
  let word = 0;
  return reread.utterances.map(({ text }) => {
    const index = ownerOfWord[word] ?? given.utterances.length - 1;
    word += countWords(tidy(text));
    return index;
  });
}
