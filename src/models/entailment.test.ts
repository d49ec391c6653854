import { expect, test } from 'vitest';
import { tiny } from '../../test/tiny.ts';
import { Entailment } from './entailment.ts';

const { checkpoint, reference } = tiny('deberta');
const checker = await Entailment.load(checkpoint, { precision: 'fp32', threads: 1 });

test.each(reference)('equals transformers on "$claim"', async ({ premise, claim, odds }) => {
  expect(await checker.follows(premise, claim)).toBeCloseTo(odds, 3);
});

test('a premise that is too long is cut, and the claim is still read', async () => {
  const premise = 'We agreed to ship. '.repeat(200);
  const odds = await checker.follows(premise, 'Yes.');
  expect(await checker.follows(`${premise} No decision yet.`, 'Yes.')).toBe(odds);
  expect(await checker.follows(premise, 'No.')).not.toBe(odds);
});
