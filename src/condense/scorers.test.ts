import { expect, test } from 'vitest';
import { scoreWindows } from './scorers.ts';
import { windowsOf } from './windows.ts';

const meeting = { ids: [10, 11, 12, 13, 14, 15, 16], starts: [0, 2, 3, 5, 7], endOfMeeting: [99] };
const windows = windowsOf(meeting, 2, 1);

test("token loss gives each token the loss it had as a response, though the views skip its sentence's window", async () => {
  const trace = async (some) => some.map(({ response }) => ({ loss: Float32Array.from(response) }));
  const scores = await scoreWindows('token-loss', meeting, windows, 2, trace);
  expect(scores.flatMap((one) => [...one])).toEqual([0, 0, 12, 13, 14, 15, 16]);
});

test('random scores need no model and are the same each time', async () => {
  const scores = await scoreWindows('random', meeting, windows, 2, undefined);
  expect(new Set(scores.flatMap((one) => [...one])).size).toBe(7);
  expect(await scoreWindows('random', meeting, windows, 2, undefined)).toEqual(scores);
});
