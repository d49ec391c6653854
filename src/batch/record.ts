// What a run remembers of each meeting, in a hidden folder beside its outputs.
import { readFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import * as z from 'zod';
import { bodySchema } from './job.ts';

const recordSchema = z.object({
  /** The transcript's path, from the outputs' folder. */
  source: z.string(),
  /** Identifies what the models were given. */
  key: z.string(),
  /** What they wrote, so that another format needs no model. */
  body: bodySchema,
  /** For each format, the digests of the files that minuta wrote, each with the stamp of its input and settings. */
  written: z.record(z.string(), z.record(z.string(), z.string())),
  /** The libraries that hold these minutes, as digests of their paths. */
  stored: z.array(z.string()),
});

export type MeetingRecord = z.infer<typeof recordSchema>;

/** `stem` is the path of a meeting's outputs, less the format's extension. */
export const recordPath = (stem: string): string => join(dirname(stem), '.minuta', `${basename(stem)}.json`);

export async function readRecord(stem: string): Promise<MeetingRecord | undefined> {
  try {
    return recordSchema.parse(JSON.parse(await readFile(recordPath(stem), 'utf8')));
  } catch {
    // Without a record nothing is skipped and nothing is replaced, so a damaged one loses no work.
    return undefined;
  }
}

/** A record is written before the outputs that it lists, so this also knows those of a run that is going on. */
export async function isOutput(path: string): Promise<boolean> {
  const extension = extname(path);
  const stem = path.slice(0, path.length - extension.length);
  return extname(stem) !== '' && (await readRecord(stem))?.written[extension.slice(1)] !== undefined;
}
