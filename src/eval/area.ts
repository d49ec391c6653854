/** The area under the ROC curve: the chance that a positive scores above a negative. */
export function areaUnderCurve(positives: readonly number[], negatives: readonly number[]): number {
  let wins = 0;
  for (const positive of positives) for (const negative of negatives) wins += (Math.sign(positive - negative) + 1) / 2;
  return wins / (positives.length * negatives.length);
}

/** The area under the curve of precision and recall, to two places, and the number of positives. */
export function averagePrecision(rows: readonly [score: number, isPositive: boolean][]): [number, number] {
  const places = rows.toSorted(([a], [b]) => b - a).flatMap(([, isPositive], at) => (isPositive ? at + 1 : []));
  const total = places.reduce((sum, place, found) => sum + (found + 1) / place, 0);
  return [Number((total / Math.max(places.length, 1)).toFixed(2)), places.length];
}
