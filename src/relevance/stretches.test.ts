import fc from 'fast-check';
import { expect, test } from 'vitest';
import { relevantStretches } from './stretches.ts';

test('stretches are in order, apart and within budget, and hold the best utterance that fits', () => {
  const utterance = fc.record({ words: fc.integer({ min: 0, max: 90 }), rank: fc.integer({ min: 0, max: 100 }) });
  const property = fc.property(fc.array(utterance, { maxLength: 60, size: 'max' }), fc.nat(900), (meeting, budget) => {
    const stretches = relevantStretches(
      meeting.map(({ words }) => words),
      meeting.map(({ rank }) => rank / 100),
      budget,
    );
    const edges = stretches.flatMap(({ start, end }) => [start, end]);
    expect(edges).toEqual([...new Set(edges)].sort((a, b) => a - b));
    const kept = stretches.flatMap(({ start, end }) => meeting.slice(start, end));
    const total = (some) => some.reduce((sum, { words }) => sum + words, 0);
    expect(total(kept)).toBeLessThanOrEqual(budget);
    if (total(meeting) <= budget) expect(kept).toEqual(meeting);
    const [best] = meeting.filter(({ words }) => words <= budget).sort((a, b) => b.rank - a.rank);
    if (best) expect(kept).toContain(best);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a question keeps its reply, however irrelevant the reply looks, and a far match gets its own stretch', () => {
  const rank = Array.from({ length: 100 }, (_, at) => ({ 10: 1, 11: 0, 80: 0.9 })[at] ?? 0.1);
  expect(relevantStretches(new Array(100).fill(20), rank, 160)).toEqual([
    { start: 9, end: 13 },
    { start: 79, end: 83 },
  ]);
});
