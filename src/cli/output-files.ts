import type { BigIntStats } from 'node:fs';
import { access, constants, realpath, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { errorCode, InputError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';

/** Refuses a file that cannot be written, is named twice, is an input, or exists without `force`. */
export async function checkOutputFiles(paths: string[], inputs: string[], force: boolean): Promise<void> {
  const inputFiles = await Promise.all(inputs.map((input) => stat(input, { bigint: true }).catch(() => undefined)));
  const seen = new Set<string>();
  for (const path of paths) {
    try {
      const { location, existing } = await locate(path);
      if (existing?.isFile() && inputFiles.some((input) => input?.dev === existing.dev && input.ino === existing.ino)) {
        throw new Error('it is one of the inputs');
      }
      if (seen.has(location)) throw new Error('it is named twice');
      seen.add(location);
      checkReplaceable(existing, force);
      if (existing) await access(location, constants.W_OK);
      if (!existing || existing.isFile()) await access(dirname(location), constants.W_OK);
    } catch (error) {
      throw new InputError(cannotWrite(path, error));
    }
  }
}

/** Leaves either the whole new file or what was there before. */
export async function writeOutputFile(path: string, content: string | Uint8Array, force: boolean): Promise<void> {
  const { location, existing } = await locate(path);
  // The file may have appeared while the model ran.
  checkReplaceable(existing, force);
  // A pipe or a device is written to, never replaced.
  if (existing && !existing.isFile()) return writeFile(path, content);
  await writeAtomically(location, content, existing && Number(existing.mode));
}

export function cannotWrite(path: string, error: unknown): string {
  if (!(error instanceof Error)) return `Cannot write ${path}: ${error}.`;
  const system = 'errno' in error && getSystemErrorMap().get(Number(error.errno));
  return `Cannot write ${path}: ${system ? system[1] : error.message.replace(/\.$/, '')}.`;
}

/** Where a path leads once links are followed, and what is there now. */
async function locate(path: string): Promise<{ location: string; existing?: BigIntStats }> {
  try {
    const existing = await stat(path, { bigint: true });
    return { location: existing.isFile() ? await realpath(path) : path, existing };
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
  const folder = await realpath(dirname(path)).catch(() => undefined);
  if (!folder || /(^|[/\\])$/.test(path)) throw new Error('its folder does not exist');
  return { location: join(folder, basename(path)) };
}

function checkReplaceable(existing: BigIntStats | undefined, force: boolean): void {
  if (existing?.isDirectory()) throw new Error('it is a folder');
  if (existing?.isFile() && !force) throw new Error('it exists already. Give --force to replace it');
}
