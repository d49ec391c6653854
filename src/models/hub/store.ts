import { mkdir, readFile } from 'node:fs/promises';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { z } from 'zod';
import { digestOfJson } from '../../core/digest.ts';
import { writeAtomically } from '../../core/files.ts';
import { cacheDirectory } from '../../core/paths.ts';
import { statIfPresent } from './disk.ts';
import { knownModels } from './known.ts';
import { type Pin, type PinnedFile, pinSchema } from './pin.ts';

const recordSchema = z.object({
  name: z.string(),
  /** Absent for a model in the user's own folder. */
  pin: pinSchema.optional(),
  /** The snapshot in the Hugging Face cache, when that is used in place. */
  borrowedFrom: z.string().optional(),
  /** By file name, the stamp that each file had when its hash was last found right. */
  verified: z.record(z.string(), z.string()),
});

/** What is remembered about a model between runs. */
export type ModelRecord = z.infer<typeof recordSchema>;

// The hub forbids a double hyphen, which leaves it free to stand for the slash in folder names.
const hubId = /^(?!.*(--|\.\.))\w[\w.-]*\/\w[\w.-]*$/;

/** A hub id, or the absolute path of a folder. A known id wins over a folder that happens to have its name. */
export async function canonicalName(name: string): Promise<string> {
  const known = [...knownModels.keys()].find((id) => id.toLowerCase() === name.toLowerCase());
  if (known) return known;
  return hubId.test(name) && !(await statIfPresent(name))?.isDirectory() ? name : resolve(name);
}

export function shortDigest(value: unknown): string {
  return digestOfJson(value).slice(0, 16);
}

export function modelsDirectory(): string {
  return join(cacheDirectory(), 'models');
}

/** The folder that holds everything minuta stores for one model. */
export function modelHome(name: string): string {
  const folder = isAbsolute(name) ? `${basename(name)}--local--${shortDigest(name)}` : name.replace('/', '--');
  return join(modelsDirectory(), folder);
}

export function downloadDirectory(name: string): string {
  return join(modelHome(name), 'files');
}

export function preparedDirectory(name: string): string {
  return join(modelHome(name), 'prepared');
}

/** A damaged record counts as none: the files are then checked again. */
export async function readRecord(home: string): Promise<ModelRecord | undefined> {
  return readFile(join(home, 'model.json'), 'utf8')
    .then((text) => recordSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
}

export async function writeRecord(record: ModelRecord): Promise<void> {
  await mkdir(modelHome(record.name), { recursive: true });
  await writeAtomically(join(modelHome(record.name), 'model.json'), JSON.stringify(record, null, 2));
}

export function pinOf(name: string, record: ModelRecord | undefined): Pin | undefined {
  return knownModels.get(name) ?? record?.pin;
}

/** Stands in for hashing a file again. Whole seconds, since archives and container images keep no more. */
export async function stamp(directory: string, file: PinnedFile): Promise<string> {
  const stats = await statIfPresent(join(directory, file.name));
  return stats ? `${file.hash} ${stats.size} ${Math.floor(stats.mtimeMs / 1000)}` : 'missing';
}

export type Installed = { directory: string; pin: Pin };

/** A hub model whose files were all verified and have not changed since. Reads no weights and writes nothing. */
export async function findInstalled(name: string): Promise<Installed | undefined> {
  const record = await readRecord(modelHome(name));
  const pin = pinOf(name, record);
  if (!record || !pin) return undefined;
  const directory = record.borrowedFrom ?? downloadDirectory(name);
  for (const file of pin.files) {
    if (record.verified[file.name] !== (await stamp(directory, file))) return undefined;
  }
  return { directory, pin };
}
