import type { Language } from '../core/types.ts';
import { plainSpeech, termsOf } from '../transcript/terms.ts';

const DAMPING = 0.85;
/** The error shrinks by the damping at each round, to 0.03% of what it was. */
const ROUNDS = 50;

/**
 * How central each text is among the others (Mihalcea and Tarau, 2004): PageRank, with two texts linked by the
 * words that they share over the logarithms of their lengths. A baseline takes the highest first.
 */
export function textRank(texts: readonly string[], language: Language = 'en'): number[] {
  const terms = texts.map((text) => new Set(termsOf(plainSpeech(text, language), language)));
  const holders = new Map<string, number[]>();
  for (const [at, own] of terms.entries()) {
    for (const term of own) holders.set(term, [...(holders.get(term) ?? []), at]);
  }
  const links = terms.map((own, at) => {
    const weights = new Map<number, number>();
    for (const other of [...own].flatMap((term) => holders.get(term)!)) {
      // One is added to each length, or two texts of one word would divide by zero.
      const weight = 1 / (Math.log1p(own.size) + Math.log1p(terms[other]!.size));
      if (other !== at) weights.set(other, (weights.get(other) ?? 0) + weight);
    }
    const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
    return [...weights].map(([other, weight]) => ({ other, share: weight / total }));
  });
  let scores = texts.map(() => 1);
  for (let round = 0; round < ROUNDS; round++) {
    const next = texts.map(() => 1 - DAMPING);
    for (const [at, own] of links.entries()) {
      for (const { other, share } of own) next[other]! += DAMPING * share * scores[at]!;
    }
    scores = next;
  }
  return scores;
}
