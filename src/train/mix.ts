import { type Random, shuffled } from '../core/random.ts';

/** The corpus of a labelled passage or meeting. */
const corpusOf = (source: string): string => source.split('/')[0]!;

/**
 * Up to `count` examples, of which each kind has its share, split among its corpora by `weights`, or else evenly.
 * What a kind or a corpus is too small to fill goes to the others.
 */
export function mixed<Kind extends string, T extends { kind: Kind; source: string }>(
  examples: readonly T[],
  shares: Record<Kind, number>,
  count: number,
  random: Random,
  weights: Record<string, number> = {},
): T[] {
  const queued = (Object.keys(shares) as Kind[]).flatMap((kind) => {
    const own = examples.filter((example) => example.kind === kind);
    const corpora = [...new Set(own.map(({ source }) => corpusOf(source)))];
    const turns = corpora.flatMap((corpus) => {
      const queue = own.filter(({ source }) => corpusOf(source) === corpus);
      return shuffled(queue, random).map((example, place) => ({
        example,
        turn: (place + random()) / (weights[corpus] ?? 1),
      }));
    });
    return turns.sort(byTurn).map(({ example }, place) => ({ example, turn: (place + 0.5) / shares[kind] }));
  });
  return queued
    .sort(byTurn)
    .slice(0, count)
    .map(({ example }) => example);
}

const byTurn = (a: { turn: number }, b: { turn: number }): number => a.turn - b.turn;
