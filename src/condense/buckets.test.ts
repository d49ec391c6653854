import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { seededRandom, shuffled } from '../core/random.ts';
import { assignBuckets, poolBuckets } from './buckets.ts';
import { relativePositionBucket } from './relative-position.ts';

const runs = { seed: 1, numRuns: 400 };
const range = (length) => Array.from({ length }, (_, index) => index);
const widthsOf = (spans) => spans.map(({ start, end }) => end - start);
const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
const randomAnchors = (length, count) => shuffled(range(length), seededRandom(1)).slice(0, count);

const cases = fc.integer({ min: 1, max: 600 }).chain((length) =>
  fc.record({
    length: fc.constant(length),
    anchors: fc.array(fc.nat(length - 1), { maxLength: 120, size: 'max' }),
    budget: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: length + 5 })),
  }),
);

function keptAnchors({ anchors, budget }) {
  return [...new Set(anchors)].slice(0, Math.floor(budget / 4));
}

/** The widths on each side of an anchor, going outward as far as the midpoint to the next. */
function sidesOf(spans, anchor, kept) {
  const previous = Math.max(...kept.filter((other) => other < anchor));
  const next = Math.min(...kept.filter((other) => other > anchor));
  return [
    widthsOf(spans.filter(({ start }) => start < anchor && start > (previous + anchor) / 2)).reverse(),
    widthsOf(spans.filter(({ start }) => start > anchor && start <= (anchor + next) / 2)),
  ];
}

describe('assignBuckets', () => {
  test('meets the budget exactly, in order, with every token in one bucket', () => {
    fc.assert(
      fc.property(cases, fc.constantFrom(0, 0.1, 0.25, 0.5, 1), ({ length, anchors, budget }, anchorShare) => {
        const spans = assignBuckets(length, anchors, budget, { anchorShare });
        expect(spans).toHaveLength(Math.min(length, budget));
        expect([...spans.map(({ start }) => start), length]).toEqual([0, ...spans.map(({ end }) => end)]);
        expect(widthsOf(spans).every((width) => Number.isInteger(width) && width >= 1)).toBe(true);
      }),
      runs,
    );
  });

  test('leaves each kept anchor alone, and never narrows away from it', () => {
    fc.assert(
      fc.property(cases, (given) => {
        const spans = assignBuckets(given.length, given.anchors, given.budget);
        const kept = keptAnchors(given);
        for (const anchor of kept) {
          expect(spans.find(({ start }) => start === anchor)?.end).toBe(anchor + 1);
          for (const side of sidesOf(spans, anchor, kept)) expect(side).toEqual(ascending(side));
        }
      }),
      runs,
    );
  });

  test('with eleven buckets for each anchor, every neighbour of an anchor is alone too', () => {
    fc.assert(
      fc.property(cases, ({ length, anchors, budget }) => {
        const few = anchors.slice(0, Math.floor(budget / 11));
        const spans = assignBuckets(length, few, budget);
        const alone = new Set(spans.filter(({ start, end }) => end === start + 1).map(({ start }) => start));
        const neighbours = few.flatMap((anchor) => [anchor - 1, anchor + 1]).filter((at) => at >= 0 && at < length);
        expect(neighbours.filter((token) => !alone.has(token))).toEqual([]);
      }),
      runs,
    );
  });

  test('ignores the anchors beyond its share', () => {
    const anchors = randomAnchors(2000, 128);
    expect(assignBuckets(2000, anchors, 100)).toEqual(assignBuckets(2000, anchors.slice(0, 25), 100));
    expect(assignBuckets(2000, anchors, 100, { anchorShare: 0.1 })).toEqual(
      assignBuckets(2000, anchors.slice(0, 10), 100),
    );
  });

  test('leaves input that fits unchanged', () => {
    expect(widthsOf(assignBuckets(4, [2], 4))).toEqual([1, 1, 1, 1]);
    expect(widthsOf(assignBuckets(3, [], 1024))).toEqual([1, 1, 1]);
    expect(assignBuckets(0, [], 8)).toEqual([]);
  });

  test('is even with no anchors, or no room for one', () => {
    expect(widthsOf(assignBuckets(10, [], 4))).toEqual([2, 3, 2, 3]);
    expect(widthsOf(assignBuckets(9, [4], 3))).toEqual([3, 3, 3]);
    expect(widthsOf(assignBuckets(9, [4], 1))).toEqual([9]);
  });

  test("gives T5's buckets around one anchor", () => {
    const buckets = range(255).map((token) => relativePositionBucket(token - 127, 32, 128));
    const starts = range(255).filter((token) => buckets[token] !== buckets[token - 1]);
    expect(assignBuckets(255, [127], 31).map(({ start }) => start)).toEqual(starts);
  });

  test('at 20 to 1, keeps detail by the strongest anchors and starves no stretch', () => {
    const anchors = randomAnchors(20_000, 1280);
    const spans = assignBuckets(20_000, anchors, 1024);
    expect(spans).toHaveLength(1024);
    for (const anchor of anchors.slice(0, 30)) {
      for (const [nearest = 1] of sidesOf(spans, anchor, anchors.slice(0, 256))) expect(nearest).toBe(1);
    }
    expect(Math.max(...widthsOf(spans))).toBeLessThan(200);
  });

  test('gives a long stretch without anchors its buckets', () => {
    const spans = assignBuckets(20_000, randomAnchors(5000, 1280), 1024);
    expect(spans.filter(({ start }) => start >= 5000).length).toBeGreaterThan(100);
  });

  test('at a mild ratio, pools only a few tokens at a time', () => {
    const widths = widthsOf(assignBuckets(500, randomAnchors(500, 32), 350));
    expect(Math.max(...widths)).toBeLessThanOrEqual(4);
    expect(widths.filter((width) => width === 1).length).toBeGreaterThan(200);
  });

  test('refuses a budget, share or anchor that makes no sense', () => {
    for (const budget of [0, 2.5, Number.NaN]) expect(() => assignBuckets(9, [], budget)).toThrow(InputError);
    expect(() => assignBuckets(9, [], 4, { anchorShare: -1 })).toThrow(InputError);
    expect(() => assignBuckets(9, [9], 4)).toThrow(RangeError);
  });
});

test('poolBuckets averages each span and copies a lone token exactly', () => {
  const embeddings = Float32Array.of(1, 10, 2, 20, 6, 60, 0.1, -0.7);
  const spans = [
    { start: 0, end: 3 },
    { start: 3, end: 4 },
  ];
  expect(poolBuckets(embeddings, 2, spans)).toEqual(Float32Array.of(3, 30, 0.1, -0.7));
});
