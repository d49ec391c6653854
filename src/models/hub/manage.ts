import { rm } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { Task } from '../../core/progress.ts';
import { directorySize, explainFileError, namesIn, sizeOf, statIfPresent } from './disk.ts';
import { cachedSnapshots } from './hugging-face-cache.ts';
import { knownModels } from './known.ts';
import { type Pin, totalSize } from './pin.ts';
import {
  canonicalName,
  downloadDirectory,
  findInstalled,
  modelHome,
  modelsDirectory,
  pinOf,
  preparedDirectory,
  readRecord,
} from './store.ts';

export type ModelStatus = {
  name: string;
  /** `shared` lies in the Hugging Face cache. `incomplete` was interrupted, or has changed since it was checked. */
  state: 'downloaded' | 'shared' | 'local' | 'incomplete' | 'absent';
  commit: string | null;
  /** The size of the whole download, in bytes. */
  downloadBytes: number | null;
  /** The bytes that `removeModel` would free, prepared weights included. */
  storedBytes: number;
  preparedBytes: number;
};

/** The known models and any other that has been used. Reads no weights and never touches the network. */
export async function listModels(): Promise<ModelStatus[]> {
  const folders = await namesIn(modelsDirectory());
  const records = await Promise.all(folders.map((folder) => readRecord(join(modelsDirectory(), folder))));
  const names = new Set([...knownModels.keys(), ...records.flatMap((record) => record?.name ?? [])]);
  return Promise.all([...names].map(statusOf));
}

async function statusOf(name: string): Promise<ModelStatus> {
  const pin = pinOf(name, await readRecord(modelHome(name)));
  return {
    name,
    state: pin ? await stateOf(name, pin) : 'local',
    commit: pin?.commit ?? null,
    downloadBytes: pin ? totalSize(pin.files) : null,
    storedBytes: await storedBytes(name),
    preparedBytes: await directorySize(preparedDirectory(name)),
  };
}

async function stateOf(name: string, pin: Pin): Promise<ModelStatus['state']> {
  const installed = await findInstalled(name);
  if (installed) return installed.directory === downloadDirectory(name) ? 'downloaded' : 'shared';
  for (const snapshot of await cachedSnapshots(name, pin)) {
    const sizes = await Promise.all(pin.files.map((file) => sizeOf(join(snapshot, file.name))));
    if (pin.files.every((file, index) => file.size === sizes[index])) return 'shared';
  }
  return (await directorySize(downloadDirectory(name))) > 0 ? 'incomplete' : 'absent';
}

async function storedBytes(name: string): Promise<number> {
  return (await directorySize(downloadDirectory(name))) + (await directorySize(preparedDirectory(name)));
}

/** Deletes what minuta stored for a model and returns the bytes freed. A local folder and the Hugging Face cache stay. */
export async function removeModel(name: string, task: Task = {}): Promise<number> {
  const model = await canonicalName(name);
  if (!(await statIfPresent(modelHome(model)))) {
    if (knownModels.has(model)) return 0;
    const kind = isAbsolute(model) ? 'folder' : 'model';
    throw new InputError(`Nothing is stored for the ${kind} ${model}. To see the names, run: minuta models`);
  }
  const { withModelLock } = await import('./lock.ts');
  return withModelLock(model, task, async () => {
    const freed = await storedBytes(model);
    await rm(modelHome(model), { recursive: true, force: true });
    return freed;
  }).catch(explainFileError);
}
