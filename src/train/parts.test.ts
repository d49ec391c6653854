import { expect, test } from 'vitest';
import { seededRandom } from '../core/random.ts';
import { drawPart } from './parts.ts';

const utterances = Array.from({ length: 100 }, () => ({}));

test('a part is given just the sentences that rest on it', () => {
  const linked = [
    { text: 'Unlinked.', utterances: [] },
    { text: 'Everywhere.', utterances: [0, 99] },
    ...Array.from({ length: 10 }, (_, at) => ({ text: `${at * 10}`, utterances: [at * 10] })),
  ];
  const random = seededRandom(1);
  for (let draw = 0; draw < 50; draw++) {
    const { start, end, summary } = drawPart({ utterances, linked }, random);
    const within = linked.slice(2).filter(({ text }) => +text >= start && +text < end);
    expect(summary).toBe(within.map(({ text }) => text).join(' '));
    expect(end - start).toBeLessThan(60);
  }
});

test('a summary with no links gives no part', () => {
  expect(drawPart({ utterances }, seededRandom(1))).toBeNull();
});
