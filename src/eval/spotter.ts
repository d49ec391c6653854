import type { Task } from '../core/progress.ts';
import type { Spotter } from '../evidence/spotter.ts';
import type { Mark, MarkedPassage } from './marks.ts';
import type { Scores } from './minutes.ts';

/** The spotter's average precision on the marked sentences. Those on which minute-takers would differ count neither way. */
export async function evaluateSpotter(
  passages: readonly MarkedPassage[],
  spotter: Pick<Spotter, 'spots'>,
  { onProgress }: Task = {},
): Promise<Scores> {
  const rows: { mark: Mark | undefined; action: number; decision: number }[] = [];
  for (const [done, { meeting, marks }] of passages.entries()) {
    onProgress?.({ stage: 'Spotting', done, total: passages.length });
    const spots = await spotter.spots(meeting);
    for (const { text, at } of meeting.lines.flatMap(({ sentences }) => sentences))
      rows.push({ mark: marks.get(text), ...spots[at]! });
  }
  const averagePrecision = (kind: 'action' | 'decision', sure: Mark, borderline: Mark): Scores[string] => {
    const ranked = rows.filter(({ mark }) => mark !== borderline).sort((a, b) => b[kind] - a[kind]);
    const places = ranked.flatMap(({ mark }, at) => (mark === sure ? at + 1 : []));
    const total = places.reduce((sum, place, found) => sum + (found + 1) / place, 0);
    return [Number((total / Math.max(places.length, 1)).toFixed(2)), places.length];
  };
  return {
    task: averagePrecision('action', 'task', 'maybeTask'),
    decision: averagePrecision('decision', 'decision', 'maybeDecision'),
  };
}
