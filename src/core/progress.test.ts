import { expect, test } from 'vitest';
import { stageTimer } from './progress.ts';

test('the time left is worked out afresh for each stage', () => {
  let now = 0;
  const timed = stageTimer(() => now);
  expect(timed({ stage: 'One', done: 50, total: 100 }).secondsLeft).toBe(null);
  now = 10_000;
  expect(timed({ stage: 'One', done: 60, total: 100 }).secondsLeft).toBe(40);
  expect(timed({ stage: 'Two', done: 70, total: 100 }).secondsLeft).toBe(null);
});
