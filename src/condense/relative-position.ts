/**
 * Algorithm 1 of Tan et al. (2023), which is T5's bucketing of relative positions. Half of the buckets lie on each
 * side of the anchor. On each side, half hold one distance each, and the rest widen logarithmically up to
 * `maxDistance`, past which everything shares the last.
 *
 * The paper's line 5 adds position x b to the right of the anchor; T5 and the authors' code add b.
 *
 * @param position Tokens from the anchor, negative before it.
 * @param buckets At least 4.
 */
export function relativePositionBucket(position: number, buckets: number, maxDistance: number): number {
  const perSide = Math.floor(buckets / 2);
  const exact = Math.floor(perSide / 2);
  const first = position > 0 ? perSide : 0;
  const distance = Math.abs(position);
  if (distance < exact) return first + distance;
  // Base 2 is exact at the powers of two, where T5's usual settings put the edges of buckets.
  const reach = Math.log2(distance / exact) / Math.log2(maxDistance / exact);
  return first + Math.min(exact + Math.floor(reach * (perSide - exact)), perSide - 1);
}
