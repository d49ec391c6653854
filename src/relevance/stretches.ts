/** Utterance indexes from `start` up to, but not including, `end`. */
export type Stretch = { start: number; end: number };

/** The words read on each side of a relevant utterance. A reply follows its question, so more come after. */
const CONTEXT = { before: 20, after: 40 };

/**
 * The most relevant stretches of a meeting, in order and never touching, of at most `budgetWords` in all.
 * A meeting that fits is one stretch. An utterance longer than the budget is never taken.
 */
export function relevantStretches(
  wordCounts: readonly number[],
  rank: readonly number[],
  budgetWords: number,
): Stretch[] {
  if (wordCounts.reduce((total, words) => total + words, 0) <= budgetWords) return runs(wordCounts.map(() => true));
  const kept = wordCounts.map(() => false);
  let left = budgetWords;
  const take = (at: number): boolean => {
    if (kept[at]) return true;
    if (!(at in wordCounts) || wordCounts[at]! > left) return false;
    kept[at] = true;
    left -= wordCounts[at]!;
    return true;
  };
  const extend = (from: number, step: number, words: number): void => {
    for (let at = from + step, read = 0; read < words && take(at); at += step) read += Math.max(wordCounts[at]!, 1);
  };
  for (const best of [...rank.keys()].sort((a, b) => rank[b]! - rank[a]!)) {
    // The last few words of the budget go to widening a stretch, since a scrap from elsewhere could only mislead.
    const hasRoom = wordCounts[best]! + Math.max(CONTEXT.after, wordCounts[best + 1] ?? 0) <= left;
    if (!(left === budgetWords || hasRoom || kept[best - 1] || kept[best + 1]) || !take(best)) continue;
    extend(best, 1, CONTEXT.after);
    extend(best, -1, CONTEXT.before);
  }
  return runs(kept);
}

function runs(kept: readonly boolean[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [at, isKept] of kept.entries()) {
    if (isKept && kept[at - 1]) stretches.at(-1)!.end++;
    else if (isKept) stretches.push({ start: at, end: at + 1 });
  }
  return stretches;
}
