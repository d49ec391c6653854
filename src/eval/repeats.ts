import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readLines } from './text-files.ts';

const pairSchema = z.object({
  source: z.string(),
  set: z.enum(['train', 'val']),
  a: z.string(),
  b: z.string(),
  keep: z.enum(['both', 'a', 'b', 'either']),
});

/** Two lines for one meeting's minutes, and which of them to print; see training/passages/REPEATS.md. */
export type JudgedPair = z.infer<typeof pairSchema>;

/** One set of the folder's `repeats.jsonl`, if it has that file. */
export async function loadPairs(folder: string, set: JudgedPair['set']): Promise<JudgedPair[]> {
  const file = join(folder, 'repeats.jsonl');
  return existsSync(file) ? (await readLines(file, pairSchema)).filter((pair) => pair.set === set) : [];
}
