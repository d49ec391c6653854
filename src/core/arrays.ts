/** Cuts a list, in order, into `count` parts whose lengths differ by one at most. */
export function evenParts<T>(items: readonly T[], count: number): T[][] {
  const edge = (part: number): number => Math.round((part * items.length) / count);
  return Array.from({ length: count }, (_, part) => items.slice(edge(part), edge(part + 1)));
}
