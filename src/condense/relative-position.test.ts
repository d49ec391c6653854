import { expect, test } from 'vitest';
import { relativePositionBucket } from './relative-position.ts';

// The first distance in each bucket, from T5Attention._relative_position_bucket in transformers.
test.each([
  { buckets: 32, maxDistance: 128, firsts: [0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 23, 32, 46, 64, 91] },
  { buckets: 14, maxDistance: 56, firsts: [0, 1, 2, 3, 7, 13, 27] },
])('equals T5 with $buckets buckets up to $maxDistance', ({ buckets, maxDistance, firsts }) => {
  expect(relativePositionBucket(0, buckets, maxDistance)).toBe(0);
  for (let distance = 1; distance <= 300; distance++) {
    const bucket = firsts.findLastIndex((first) => first <= distance);
    expect(relativePositionBucket(-distance, buckets, maxDistance)).toBe(bucket);
    expect(relativePositionBucket(distance, buckets, maxDistance)).toBe(bucket + buckets / 2);
  }
});
