import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forbidBefore, forbidRepeats, forceAt } from './filters.ts';

function filtered(filter, sequence) {
  const scores = Float32Array.of(-1, -2, -3);
  filter(sequence, scores);
  return [...scores];
}

test('a token is forbidden until the sequence is long enough', () => {
  expect(filtered(forbidBefore(3, 2), [0, 1])).toEqual([-1, -2, -Infinity]);
  expect(filtered(forbidBefore(3, 2), [0, 1, 1])).toEqual([-1, -2, -3]);
});

test('a token is forced at its position only', () => {
  expect(filtered(forceAt(1, 1), [2])).toEqual([-Infinity, 0, -Infinity]);
  expect(filtered(forceAt(1, 1), [2, 1])).toEqual([-1, -2, -3]);
});

test('exactly the tokens that would repeat an n-gram are forbidden', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2), { maxLength: 12 }), fc.integer({ min: 1, max: 4 }), (sequence, size) => {
      const repeats = (token) =>
        sequence.length >= size && sequence.join('').includes([...sequence, token].slice(-size).join(''));
      const forbidden = filtered(forbidRepeats(size), sequence).map((score) => score === -Infinity);
      expect(forbidden).toEqual([0, 1, 2].map(repeats));
    }),
    { seed: 1, numRuns: 500 },
  );
});
