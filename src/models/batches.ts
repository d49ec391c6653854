/** Groups items of like length, so that little is padded. A batch holds at most `tokens`, padding included, or one item. */
export function batchesByLength<T>(items: readonly T[], length: (item: T) => number, tokens: number): T[][] {
  const batches: T[][] = [];
  for (const item of items.toSorted((a, b) => length(a) - length(b))) {
    const last = batches.at(-1);
    if (last && (last.length + 1) * length(item) <= tokens) last.push(item);
    else batches.push([item]);
  }
  return batches;
}
