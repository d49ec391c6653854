import type { Stats } from 'node:fs';
import { mkdir, readdir, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import prettyBytes from 'pretty-bytes';
import { errorCode, ModelError } from '../../core/errors.ts';

const advice = 'Free some space, or set MINUTA_HOME to a folder on another disk.';

/** Creates `directory`, and throws a `ModelError` unless its disk has room for `bytes` more. */
export async function ensureDiskSpace(directory: string, bytes: number): Promise<void> {
  await mkdir(directory, { recursive: true }).catch(explainFileError);
  const { bavail, blocks, bsize } = await statfs(directory);
  const free = bavail * bsize;
  // Some network file systems report no blocks at all.
  if (blocks > 0 && free < bytes) {
    throw new ModelError(
      `Not enough disk space in ${directory}: ${prettyBytes(bytes)} is needed and ${prettyBytes(free)} is free. ${advice}`,
    );
  }
}

/** Rethrows an error, as a `ModelError` if the file system raised it. */
export function explainFileError(error: unknown): never {
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  const isFull = errorCode(error) === 'ENOSPC' || errorCode(error) === 'EDQUOT';
  throw new ModelError(
    isFull
      ? `The disk is full. ${advice}`
      : `Cannot use the model files (${error.message}). MINUTA_HOME chooses the folder where they are kept.`,
    { cause: error },
  );
}

/** Gives `undefined` for a path that does not exist or cannot be read. */
export function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

export async function sizeOf(path: string): Promise<number> {
  return (await statIfPresent(path))?.size ?? 0;
}

export function namesIn(directory: string): Promise<string[]> {
  return readdir(directory).catch(() => []);
}

export async function directorySize(directory: string): Promise<number> {
  let size = 0;
  for (const name of await namesIn(directory)) {
    const path = join(directory, name);
    const stats = await statIfPresent(path);
    size += stats?.isDirectory() ? await directorySize(path) : (stats?.size ?? 0);
  }
  return size;
}
