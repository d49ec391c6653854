import type { Task } from '../core/progress.ts';
import type { Spotter } from '../evidence/spotter.ts';
import { averagePrecision } from './area.ts';
import type { Mark, MarkedSpeech } from './marks.ts';
import type { Scores } from './minutes.ts';

/** The spotter's average precision on the marked sentences. Those on which minute-takers would differ count neither way. */
export async function evaluateSpotter(
  passages: readonly MarkedSpeech[],
  spotter: Pick<Spotter, 'spots'>,
  { onProgress }: Task = {},
): Promise<Scores> {
  const rows: { mark: Mark | undefined; action: number; decision: number }[] = [];
  for (const [done, { meeting, marks }] of passages.entries()) {
    onProgress?.({ stage: 'Spotting', done, total: passages.length });
    const spots = await spotter.spots(meeting);
    for (const { at } of meeting.lines.flatMap(({ sentences }) => sentences))
      rows.push({ mark: marks.get(at), ...spots[at]! });
  }
  const precision = (kind: 'action' | 'decision', sure: Mark, borderline: Mark): Scores[string] =>
    averagePrecision(rows.filter(({ mark }) => mark !== borderline).map((row) => [row[kind], row.mark === sure]));
  return {
    task: precision('action', 'task', 'maybeTask'),
    decision: precision('decision', 'decision', 'maybeDecision'),
  };
}
