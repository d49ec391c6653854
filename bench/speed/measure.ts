import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

/** What a contender prints as its last line. */
export type Timing = {
  seconds: number;
  /** The part after the last prompt was read. */
  writingSeconds?: number;
  operators?: Record<string, number>;
};

export type Finished = {
  output: string;
  /** From start to exit. */
  seconds: number;
  /** The peaks of the process and of its children, added up. */
  gibibytes: number;
  /** When each stage of minuta's progress first appeared, in seconds. */
  stages: Record<string, number>;
};

const POLL_MILLISECONDS = 200;

/** Runs a command to its end. Memory is read from /proc, so this needs Linux. */
export async function measure([command, ...args]: string[]): Promise<Finished> {
  const began = performance.now();
  const elapsed = (): number => (performance.now() - began) / 1000;
  const child = spawn(command!, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const peaks = new Map<number, number>();
  const poll = setInterval(() => recordPeaks(child.pid!, peaks), POLL_MILLISECONDS);
  const stages: Finished['stages'] = {};
  let messages = '';
  child.stderr.setEncoding('utf8').on('data', (lines: string) => {
    messages += lines;
    for (const line of lines.trim().split('\n')) stages[line.split(':')[0]!] ??= elapsed();
  });
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]).finally(() =>
    clearInterval(poll),
  );
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${messages}`);
  const kibibytes = [...peaks.values()].reduce((sum, peak) => sum + peak, 0);
  return { output, seconds: elapsed(), gibibytes: kibibytes / 2 ** 20, stages };
}

function recordPeaks(pid: number, peaks: Map<number, number>): void {
  try {
    const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
    if (peak) peaks.set(pid, Number(peak[1]));
    for (const child of readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [])
      recordPeaks(Number(child), peaks);
  } catch {
    // It ended between two polls, and its last peak stands.
  }
}

export const median = (values: readonly number[]): number => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
};
