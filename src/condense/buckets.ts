import { InputError } from '../core/errors.ts';
import { relativePositionBucket } from './relative-position.ts';

/** The tokens from `start` up to, but not including, `end`. */
export type Span = { start: number; end: number };

export type BucketOptions = {
  /**
   * The largest part of the budget that anchors take, from 0 to 1. Each also needs a bucket on either side, so they
   * never take more than a third. Default: 0.25.
   */
  anchorShare?: number;
};

/** The tokens on one side of an anchor, as far as the midpoint to the next, and how many buckets they get. */
type Side = { length: number; buckets: number };
type Stretch = { before: Side; after: Side };

/** The fewest buckets on a side for which Algorithm 1 leaves the anchor's neighbour alone. */
const BUCKETS_FOR_A_LONE_NEIGHBOUR = 3;

/**
 * Relative positional bucketing (Tan et al., 2023, section 2.2) with an exact budget: cuts `length` tokens into
 * min(length, budget) spans, in order. The strongest anchors are each alone, and spans widen away from them.
 * With no anchor, spans are even.
 *
 * @param anchors Token positions, the strongest first.
 */
export function assignBuckets(
  length: number,
  anchors: readonly number[],
  budget: number,
  { anchorShare = 0.25 }: BucketOptions = {},
): Span[] {
  checkArguments(length, anchors, budget, anchorShare);
  const kept = [...new Set(anchors)].slice(0, Math.floor(Math.min(budget * anchorShare, budget / 3)));
  if (length <= budget || kept.length === 0) return evenSpans(length, Math.min(length, budget));

  const stretches = stretchesAround(kept, length);
  const strongestFirst = kept.map((anchor) => stretches.get(anchor)!).flatMap(({ before, after }) => [before, after]);
  shareBuckets(strongestFirst, budget - kept.length);

  let end = 0;
  return [...stretches.values()]
    .flatMap(({ before, after }) => [...widthsOutward(before).reverse(), 1, ...widthsOutward(after)])
    .map((width) => {
      end += width;
      return { start: end - width, end };
    });
}

/** Averages embeddings [tokens, width] over each span, giving [spans, width]. */
export function poolBuckets(embeddings: Float32Array, width: number, spans: readonly Span[]): Float32Array {
  const pooled = new Float32Array(spans.length * width);
  const sum = new Float64Array(width);
  spans.forEach(({ start, end }, bucket) => {
    sum.fill(0);
    for (let token = start; token < end; token++) {
      for (let i = 0; i < width; i++) sum[i]! += embeddings[token * width + i]!;
    }
    for (let i = 0; i < width; i++) pooled[bucket * width + i] = sum[i]! / (end - start);
  });
  return pooled;
}

function checkArguments(length: number, anchors: readonly number[], budget: number, anchorShare: number): void {
  if (!Number.isInteger(budget) || budget < 1) {
    throw new InputError(`Bucketing needs a whole budget of at least 1 token, but got ${budget}.`);
  }
  if (!(anchorShare >= 0 && anchorShare <= 1)) {
    throw new InputError(`Bucketing needs an anchor share from 0 to 1, but got ${anchorShare}.`);
  }
  const stray = anchors.find((anchor) => !Number.isInteger(anchor) || anchor < 0 || anchor >= length);
  if (stray !== undefined) throw new RangeError(`Bucketing got an anchor at ${stray} among ${length} tokens.`);
}

function evenSpans(length: number, count: number): Span[] {
  const edge = (index: number): number => Math.floor((index * length) / count);
  return Array.from({ length: count }, (_, index) => ({ start: edge(index), end: edge(index + 1) }));
}

/** Each anchor's stretch, in the order of the text, with one bucket for each side that has tokens. */
function stretchesAround(anchors: readonly number[], length: number): Map<number, Stretch> {
  const inOrder = anchors.toSorted((a, b) => a - b);
  const side = (tokens: number): Side => ({ length: tokens, buckets: Math.min(tokens, 1) });
  const stretches = new Map<number, Stretch>();
  let start = 0;
  inOrder.forEach((anchor, index) => {
    const next = inOrder[index + 1];
    const end = next === undefined ? length : Math.floor((anchor + next) / 2) + 1;
    stretches.set(anchor, { before: side(anchor - start), after: side(end - anchor - 1) });
    start = end;
  });
  return stretches;
}

/** Raises the sides' buckets to `total` in all. The strongest anchor's sides come first. */
function shareBuckets(sides: Side[], total: number): void {
  let spare = sides.reduce((left, side) => left - side.buckets, total);

  // Shared by length alone, the short sides between close anchors would stay one blur however much room there was.
  // Half is held back so that long stretches with no anchor are not starved.
  const heldBack = Math.ceil(spare / 2);
  for (const side of sides) {
    const extra = Math.min(side.length, BUCKETS_FOR_A_LONE_NEIGHBOUR) - side.buckets;
    if (spare - extra < heldBack) break;
    side.buckets += extra;
    spare -= extra;
  }

  // The rest go by length, as in the paper: each to the side whose buckets are then the widest on average.
  const claims = sides.flatMap((side) =>
    Array.from({ length: side.length - side.buckets }, (_, won) => ({
      side,
      meanWidth: side.length / (side.buckets + won),
    })),
  );
  for (const { side } of claims.sort((a, b) => b.meanWidth - a.meanWidth).slice(0, spare)) side.buckets++;
}

/** The widths of a side's buckets, nearest the anchor first. None is empty, or narrower than the one before. */
function widthsOutward({ length, buckets }: Side): number[] {
  // Bucket 0 is the anchor's. The scale ends where the side does: the authors' shorter one piles the rest in one bucket.
  const counts = new Array<number>(buckets).fill(0);
  for (let distance = 1; distance <= length; distance++) {
    counts[relativePositionBucket(-distance, 2 * (buckets + 1), length + 1) - 1]!++;
  }

  // At mild ratios the logarithm skips some buckets. Each takes a token from another, starting with the farthest.
  let owed = counts.filter((count) => count === 0).length;
  const widths = counts.map((count) => Math.max(count, 1));
  for (let index = buckets - 1; owed > 0; index = (index + buckets - 1) % buckets) {
    if (widths[index]! > 1) {
      widths[index]!--;
      owed--;
    }
  }
  // Rounding alternates widths, such as 2, 1, 2.
  return widths.sort((a, b) => a - b);
}
