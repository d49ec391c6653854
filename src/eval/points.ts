import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { indexMeeting, type Meeting } from '../evidence/index.ts';
import { loadPassages, type Passage, transcriptOf } from './passages.ts';
import { readLines } from './text-files.ts';

const pointSchema = z.object({
  /** The one that carries the most of the point. */
  sentence: z.string(),
  /** How many sentences on each side help to state it. */
  before: z.int().nonnegative().default(0),
  after: z.int().nonnegative().default(0),
  grade: z.literal([0, 1, 2, 3]),
  kind: z.enum(['note', 'problem']).default('note'),
  line: z.string().nullable(),
  /** The writer's faulty line, of which `line` is the smallest correction. */
  draft: z.string().optional(),
});

/** A statement that belongs in the notes, or at grade 0 only sounds so; see training/passages/POINTS.md. `at` is its sentence's. */
export type Point = z.infer<typeof pointSchema> & { at: number };

export type PointedPassage = { passage: Passage; meeting: Meeting; points: Point[] };

/** Those passages of the folder's files that its `points.jsonl` covers. */
export async function loadPoints(folder: string, files: readonly string[]): Promise<PointedPassage[]> {
  const rows = await readLines(
    join(folder, 'points.jsonl'),
    z.object({ id: z.string(), points: z.array(pointSchema) }),
  );
  const byId = new Map(rows.map(({ id, points }) => [id, points]));
  const passages = (await Promise.all(files.map((file) => loadPassages(join(folder, file))))).flat();
  return passages.flatMap((passage) => {
    const labels = byId.get(passage.id);
    if (!labels) return [];
    const meeting = indexMeeting(transcriptOf(passage), 'en');
    const said = meeting.lines.flatMap(({ sentences }) => sentences);
    const points = labels.map((point) => {
      const at = said.findIndex(({ text }) => text === point.sentence);
      if (at < 0)
        throw new InputError(`The passage ${passage.id} has no sentence "${point.sentence}", which is a point.`);
      return { ...point, at };
    });
    return { passage, meeting, points };
  });
}

/** The point that a sentence helps to state. */
export function pointAt(points: readonly Point[], sentence: number): Point | undefined {
  return (
    points.find(({ at }) => at === sentence) ??
    points.find(({ at, before, after }) => sentence >= at - before && sentence <= at + after)
  );
}
