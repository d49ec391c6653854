import { mkdir, readdir, stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { Task } from '../../core/progress.ts';
import { explainFileError, statIfPresent } from './disk.ts';
import { selectFiles } from './pin.ts';
import {
  canonicalName,
  findInstalled,
  modelHome,
  preparedDirectory,
  readRecord,
  shortDigest,
  writeRecord,
} from './store.ts';

export type ModelFiles = {
  /** The hub id, or the absolute path of a local folder. */
  name: string;
  /** Holds the config, the tokenizer and the safetensors. Read it only: it may be the user's or another tool's. */
  directory: string;
  /** Hexadecimal digits that change whenever one of the files does. */
  fingerprint: string;
  /** An existing folder for weights derived from this model. It is removed with the model. */
  preparedDirectory: string;
};

type Located = Pick<ModelFiles, 'directory' | 'fingerprint'>;

/** Finds a model by hub id or local folder, and downloads it first if it is not on this machine. */
export async function resolveModel(name: string, task: Task = {}): Promise<ModelFiles> {
  task.signal?.throwIfAborted();
  if (!name.trim()) throw new InputError('The name of the model is empty.');
  try {
    const model = await canonicalName(name);
    const located = isAbsolute(model) ? await locateFolder(model) : await locateHubModel(model, task);
    await mkdir(preparedDirectory(model), { recursive: true });
    return { name: model, ...located, preparedDirectory: preparedDirectory(model) };
  } catch (error) {
    explainFileError(error);
  }
}

async function locateHubModel(name: string, task: Task): Promise<Located> {
  const { directory, pin } = (await findInstalled(name)) ?? (await (await import('./install.ts')).install(name, task));
  return { directory, fingerprint: shortDigest(pin.files) };
}

async function locateFolder(directory: string): Promise<Located> {
  if (!(await statIfPresent(directory))?.isDirectory()) {
    throw new InputError(
      `There is no folder ${directory}. A model is a folder, or a hub id such as facebook/bart-base.`,
    );
  }
  const versions = selectFiles(directory, await readdir(directory)).map(async (name) => {
    // A copy can keep the size and modification time of the file it replaces, but never its change time.
    const { size, mtimeMs, ctimeMs } = await stat(join(directory, name));
    return [name, size, mtimeMs, ctimeMs];
  });
  const fingerprint = shortDigest(await Promise.all(versions));
  if (!(await readRecord(modelHome(directory)))) await writeRecord({ name: directory, verified: {} });
  return { directory, fingerprint };
}
