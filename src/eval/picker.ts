import type { Task } from '../core/progress.ts';
import type { Picker } from '../evidence/picker.ts';
import { averagePrecision } from './area.ts';
import type { Scores } from './minutes.ts';
import { type PointedPassage, pointAt } from './points.ts';

/**
 * Average precision on the core sentences of points from grade 2, and of grade 3 alone, by the picker and by a sentence's
 * number of terms. The other sentences of a point, and lesser points, count neither way.
 */
export async function evaluatePicker(
  passages: readonly PointedPassage[],
  picker: Pick<Picker, 'saliences'>,
  { onProgress }: Task = {},
): Promise<Scores> {
  const rows: { grade: number; salience: number; terms: number }[] = [];
  for (const [done, { meeting, points }] of passages.entries()) {
    onProgress?.({ stage: 'Picking', done, total: passages.length });
    const saliences = await picker.saliences(meeting);
    for (const { at, terms } of meeting.lines.flatMap(({ sentences }) => sentences)) {
      const { at: core = at, grade = 0 } = pointAt(points, at) ?? {};
      if (core === at) rows.push({ grade, salience: saliences[at]!, terms: terms.size });
    }
  }
  const precision = (by: 'salience' | 'terms', least: number): Scores[string] =>
    averagePrecision(rows.filter(({ grade }) => grade === 0 || grade >= least).map((row) => [row[by], row.grade > 0]));
  return {
    points: precision('salience', 2),
    major: precision('salience', 3),
    pointsByLength: precision('terms', 2),
    majorByLength: precision('terms', 3),
  };
}
