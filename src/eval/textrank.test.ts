import { expect, test } from 'vitest';
import { textRank } from './textrank.ts';

test('a hub and its two spokes get their PageRank, and a text that shares nothing gets the least', () => {
  const [spoke, hub, other, alone] = textRank(['The budget.', 'The budgets of the vendor.', 'A vendor.', 'Yeah.']);
  // The solution of hub = 0.15 + 0.85 * 2 * spoke and spoke = 0.15 + 0.85 * hub / 2.
  expect(hub).toBeCloseTo(0.405 / 0.2775, 2);
  expect(spoke).toBeCloseTo(0.15 + 0.425 * hub, 2);
  expect(other).toBe(spoke);
  expect(alone).toBeCloseTo(0.15);
});
