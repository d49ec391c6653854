import { seededRandom } from '../core/random.ts';
import type { Trace } from './retrace.ts';
import { type MeetingTokens, type Window, windowsOf } from './windows.ts';

/** The measures of a token's importance that Tan et al. (2023) compare in their Table 3. The first is their method. */
export const SCORERS = ['scaled-attention', 'attention', 'gradient', 'token-loss', 'random'] as const;
export type Scorer = (typeof SCORERS)[number];

/** Gives the trace of each window, by running the reconstructor or from an earlier run. */
export type Tracer = (windows: readonly Window[]) => Promise<Trace[]>;

/** For each of `windows`, which are of `size` sentences, a score for each token of its context. */
export async function scoreWindows(
  scorer: Scorer,
  meeting: MeetingTokens,
  windows: readonly Window[],
  size: number,
  trace: Tracer,
): Promise<Float32Array[]> {
  if (scorer === 'random') {
    const random = seededRandom(1);
    // Centred, or the sum over neighbours would favour long sentences even more than it does with real scores.
    return windows.map(({ start, end }) => Float32Array.from({ length: end - start }, () => random() - 0.5));
  }
  if (scorer === 'token-loss') {
    const losses = await tokenLosses(meeting, size, trace);
    return windows.map(({ start, end }) => losses.slice(start, end));
  }
  const field = scorer === 'scaled-attention' ? 'scaledAttention' : scorer;
  return (await trace(windows)).map((traced) => traced[field]);
}

/** A token has a loss only when its sentence is the response, so every view is run. The first sentence has none. */
async function tokenLosses(meeting: MeetingTokens, size: number, trace: Tracer): Promise<Float32Array> {
  const windows = windowsOf(meeting, size).slice(0, -1);
  const losses = new Float32Array(meeting.ids.length);
  for (const [at, { loss }] of (await trace(windows)).entries()) losses.set(loss, windows[at]!.end);
  return losses;
}
