/** For each place, the sum of the other places' values, each fading by 1/e for every `reach` words between their middles. */
export function fromNeighbours(values: readonly number[], words: readonly number[], reach: number): number[] {
  const totals = values.map(() => 0);
  for (const step of [1, -1]) {
    let carried = 0;
    for (let at = step > 0 ? 1 : values.length - 2; at >= 0 && at < values.length; at += step) {
      const distance = (words[at - step]! + words[at]!) / 2;
      carried = (carried + values[at - step]!) * Math.exp(-distance / reach);
      totals[at]! += carried;
    }
  }
  return totals;
}
