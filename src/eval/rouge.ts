import { porterStem } from './porter.ts';

/** Each from 0 to 1. `rougeLsum` is ROUGE-L over split sentences, which is what meeting papers report as R-L. */
export type Rouge = { rouge1: number; rouge2: number; rougeL: number; rougeLsum: number };

type Words = readonly string[];

/**
 * ROUGE (Lin, 2004) as Python's rouge-score computes it with stemming. A sentence ends at a line break, or at
 * white space after `.`, `!` or `?`.
 */
export function rouge(prediction: string, reference: string, measure: 'f1' | 'recall' = 'f1'): Rouge {
  const score = measure === 'f1' ? f1 : recall;
  const predictedSentences = sentencesOf(prediction);
  const referenceSentences = sentencesOf(reference);
  const predicted = predictedSentences.flat();
  const wanted = referenceSentences.flat();
  const matched = referenceSentences.flatMap((sentence) => {
    const union = new Set(predictedSentences.flatMap((other) => longestCommon(sentence, other)));
    return sentence.filter((_, index) => union.has(index));
  });
  return {
    rouge1: score(overlap(predicted, wanted), predicted, wanted),
    rouge2: score(overlap(pairsOf(predicted), pairsOf(wanted)), pairsOf(predicted), pairsOf(wanted)),
    rougeL: score(longestCommon(wanted, predicted).length, predicted, wanted),
    // A predicted word may match in several reference sentences, but counts only as often as it was written.
    rougeLsum: score(overlap(predicted, matched), predicted, wanted),
  };
}

function sentencesOf(text: string): Words[] {
  return text
    .toLowerCase()
    .split(/\n|(?<=[.!?])\s/)
    .map((sentence) => (sentence.match(/[a-z0-9]+/g) ?? []).map((word) => (word.length > 3 ? porterStem(word) : word)));
}

function pairsOf(words: Words): Words {
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}

function f1(hits: number, predicted: Words, wanted: Words): number {
  return hits === 0 ? 0 : (2 * hits) / (predicted.length + wanted.length);
}

function recall(hits: number, _predicted: Words, wanted: Words): number {
  return hits === 0 ? 0 : hits / wanted.length;
}

/** How many items the two share, counting repeats. */
function overlap(first: Words, second: Words): number {
  const unused = new Map<string, number>();
  for (const item of first) unused.set(item, (unused.get(item) ?? 0) + 1);
  let hits = 0;
  for (const item of second) {
    const left = unused.get(item) ?? 0;
    if (left > 0) {
      unused.set(item, left - 1);
      hits++;
    }
  }
  return hits;
}

/** The indexes in `wanted` of a longest common subsequence. Ties fall as in rouge-score, since they change Lsum. */
function longestCommon(wanted: Words, predicted: Words): number[] {
  const columns = predicted.length + 1;
  const table = new Uint32Array((wanted.length + 1) * columns);
  const lengthAt = (i: number, j: number): number => table[i * columns + j]!;
  for (let i = 1; i <= wanted.length; i++) {
    for (let j = 1; j <= predicted.length; j++) {
      table[i * columns + j] =
        wanted[i - 1] === predicted[j - 1]
          ? lengthAt(i - 1, j - 1) + 1
          : Math.max(lengthAt(i - 1, j), lengthAt(i, j - 1));
    }
  }
  const indexes: number[] = [];
  for (let i = wanted.length, j = predicted.length; i > 0 && j > 0; ) {
    if (wanted[i - 1] === predicted[j - 1]) {
      indexes.push(--i);
      j--;
    } else if (lengthAt(i, j - 1) > lengthAt(i - 1, j)) j--;
    else i--;
  }
  return indexes;
}
