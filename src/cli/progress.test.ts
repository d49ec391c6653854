import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { showProgress } from './progress.ts';

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv('TERM', 'xterm');
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

function display(options = {}) {
  const written = [];
  return { written, ...showProgress({ write: (text) => written.push(text), ...options }) };
}

test('a log gets a line at each stage and then one every 15 seconds', () => {
  const { written, onProgress, stop } = display();
  for (let done = 0; done <= 40; done++) {
    onProgress({ stage: 'Training', done, total: 4000, detail: done > 0 ? `loss ${done}` : undefined });
    vi.advanceTimersByTime(1000);
  }
  onProgress({ stage: 'Saving', done: 0, total: 0 });
  stop();
  expect(written).toEqual([
    'Training\n',
    'Training: 0%, 1 h 6 min left, loss 15\n',
    'Training: 0%, 1 h 6 min left, loss 30\n',
    'Saving\n',
  ]);
});

test('time left ignores what was done before a resume', () => {
  const { written, onProgress } = display();
  onProgress({ stage: 'Downloading', done: 800e6, total: 1e9, unit: 'bytes' });
  vi.advanceTimersByTime(20_000);
  onProgress({ stage: 'Downloading', done: 850e6, total: 1e9, unit: 'bytes' });
  expect(written.at(-1)).toBe('Downloading: 85%, 850 MB of 1 GB, 60 s left\n');
});

test('a terminal gets a bar that fits its width and is erased at the end', () => {
  const { written, onProgress, stop } = display({ isTTY: true, columns: 41 });
  onProgress({ stage: 'Writing', done: 0, total: 4 });
  vi.advanceTimersByTime(5000);
  onProgress({ stage: 'Writing', done: 2, total: 4, detail: 'a long remark' });
  expect(written[0]).toBe('Writing\n');
  expect(written.at(-1)).toBe('\r  ██████████░░░░░░░░░░ 50%, 5 s left, a \x1b[K');
  stop();
  expect(written.at(-1)).toBe('\r\x1b[K');
});

test('control characters never reach the output', () => {
  const { written, onProgress } = display();
  onProgress({ stage: 'Reading\x1b[2J', done: 0, total: 1, detail: 'two\nlines' });
  expect(written).toEqual(['Reading[2J: two lines\n']);
});
