import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { digestOfJson } from '../core/digest.ts';
import { InputError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import type { Task } from '../core/progress.ts';
import { seededRandom, shuffled } from '../core/random.ts';
import type { Meeting } from './corpora.ts';
import { readLines } from './text-files.ts';

/** One thing to be written: a meeting's summary, or the answer to a query. `span` is the speech marked as relevant. */
export type Case = { meeting: Meeting; query?: string; reference: string; span?: string };

/** Something that can be scored. */
export type System = {
  /** All that decides what it writes, as JSON. */
  identity: unknown;
  /** The meetings that any of its adapters was trained on. */
  trainedOn: readonly string[];
  predict(one: Case, task: Task): Promise<string>;
};

const lineSchema = z.looseObject({
  meeting: z.string(),
  query: z.string().optional(),
  prediction: z.string(),
  /** A hash of the system's identity. Other people's files have none. */
  run: z.string().optional(),
});
type Line = z.infer<typeof lineSchema>;

const keyOf = (meeting: string, query?: string): string => JSON.stringify([meeting, query]);

/** A fixed random sample, in the order given. A larger count takes in a smaller one, so a run can be extended. */
export function sampleOf<T>(cases: readonly T[], count = cases.length): T[] {
  const drawn = new Set(shuffled(cases, seededRandom(1)).slice(0, count));
  return cases.filter((one) => drawn.has(one));
}

/** The system's text for each case. Each is saved in `file` as it comes, and those already there are not written again. */
export async function predictAll(
  cases: readonly Case[],
  system: System,
  file: string,
  { signal, onProgress }: Task = {},
): Promise<string[]> {
  refuseOverlap(cases, system.trainedOn);
  const run = digestOfJson(system.identity).slice(0, 12);
  const lines = existsSync(file) ? await readLines(file, lineSchema) : [];
  if (lines.some((line) => line.run !== run)) {
    throw new InputError(
      `${file} holds predictions made with another model or other settings. Choose another file, or score it with --score.`,
    );
  }
  await mkdir(dirname(file), { recursive: true });
  // QMSum asks one query twice, and each gets a line.
  const unclaimed = lines.map(({ meeting, query }) => keyOf(meeting, query));
  for (const [done, one] of cases.entries()) {
    const { meeting, query } = one;
    const earlier = unclaimed.indexOf(keyOf(meeting.id, query));
    if (earlier >= 0) {
      unclaimed.splice(earlier, 1);
      continue;
    }
    signal?.throwIfAborted();
    // One stage throughout, so that the time left is that of the whole run.
    const report = (detail?: string): void =>
      onProgress?.({ stage: `Writing ${file}`, done, total: cases.length, detail });
    report();
    const prediction = await system.predict(one, { signal, onProgress: ({ stage }) => report(stage) });
    lines.push({ meeting: meeting.id, query, prediction, run });
    await writeAtomically(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  }
  return textsFor(cases, lines, file);
}

/** The text that a file of predictions gives for each case. */
export async function readPredictions(cases: readonly Case[], file: string): Promise<string[]> {
  return textsFor(cases, await readLines(file, lineSchema), file);
}

function textsFor(cases: readonly Case[], lines: readonly Line[], file: string): string[] {
  const texts = new Map(lines.map(({ meeting, query, prediction }) => [keyOf(meeting, query), prediction]));
  const found = cases.flatMap(({ meeting, query }) => texts.get(keyOf(meeting.id, query)) ?? []);
  if (found.length < cases.length) {
    throw new InputError(
      `${file} holds ${found.length} of the ${cases.length} predictions. Give the --split and --count that it was made with.`,
    );
  }
  return found;
}

function refuseOverlap(cases: readonly Case[], trainedOn: readonly string[]): void {
  // The writer's card gives a meeting with its folder, as in "qmsum/train/Bdb001".
  const seen = cases.find(({ meeting: { id } }) => trainedOn.some((known) => known === id || known.endsWith(`/${id}`)));
  if (seen) throw new InputError(`An adapter was trained on ${seen.meeting.id}, so it cannot be scored on it.`);
}
