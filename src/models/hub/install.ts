import { constants, copyFile, mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import prettyBytes from 'pretty-bytes';
import { ModelError } from '../../core/errors.ts';
import type { Task } from '../../core/progress.ts';
import { ensureDiskSpace, namesIn, sizeOf } from './disk.ts';
import { cachedSnapshots, pinFromCache } from './hugging-face-cache.ts';
import { withModelLock } from './lock.ts';
import { type Pin, type PinnedFile, totalSize } from './pin.ts';
import {
  downloadDirectory,
  findInstalled,
  type Installed,
  modelHome,
  pinOf,
  readRecord,
  stamp,
  writeRecord,
} from './store.ts';
import { intactFiles } from './verify.ts';

/** Makes a hub model present and verified, from the cheapest source: earlier downloads, the Hugging Face cache, the hub. */
export function install(name: string, callerTask: Task): Promise<Installed> {
  return withModelLock(name, callerTask, async (task) => {
    const installedMeanwhile = await findInstalled(name);
    if (installedMeanwhile) return installedMeanwhile;

    const pin = pinOf(name, await readRecord(modelHome(name))) ?? (await firstPin(name, task));
    // Recorded before any download, so that a resumed one continues the same commit.
    await writeRecord({ name, pin, verified: {} });
    const borrowedFrom = await gather(name, pin, task);

    const directory = borrowedFrom ?? downloadDirectory(name);
    const verified: Record<string, string> = {};
    for (const file of pin.files) verified[file.name] = await stamp(directory, file);
    await discardAllBut(downloadDirectory(name), borrowedFrom ? [] : Object.keys(verified));
    await writeRecord({ name, pin, borrowedFrom, verified });
    return { directory, pin };
  });
}

async function firstPin(name: string, task: Task): Promise<Pin> {
  const { pinFromHub, withHub } = await import('./client.ts');
  try {
    return await withHub(name, task.signal, pinFromHub);
  } catch (error) {
    const cached = error instanceof ModelError && (await pinFromCache(name));
    if (!cached) throw error;
    return cached;
  }
}

/** Returns a snapshot of the Hugging Face cache that holds every file, or else completes minuta's own folder. */
async function gather(name: string, pin: Pin, task: Task): Promise<string | undefined> {
  const own = downloadDirectory(name);
  const sources = new Map<PinnedFile, string>();
  for (const directory of [own, ...(await cachedSnapshots(name, pin))]) {
    const intact = await intactFiles(name, pin.files, (file) => join(directory, file.name), task);
    if (intact.length === pin.files.length) return directory === own ? undefined : directory;
    for (const file of intact) if (!sources.has(file)) sources.set(file, directory);
  }

  const lacking = pin.files.filter((file) => sources.get(file) !== own);
  await mkdir(own, { recursive: true });
  for (const file of lacking) await rm(join(own, file.name), { force: true });
  await ensureDiskSpace(own, totalSize(lacking) - (await partialBytes(name, lacking)));
  const remote = lacking.filter((file) => !sources.has(file));
  if (remote.length > 0) await downloadAll(name, { commit: pin.commit, files: remote }, task);
  for (const file of lacking) {
    const source = sources.get(file);
    if (!source) continue;
    task.signal?.throwIfAborted();
    task.onProgress?.({ stage: `Copying ${name} from the Hugging Face cache`, done: 0, total: 0 });
    await copyFile(join(source, file.name), partialPath(name, file), constants.COPYFILE_FICLONE);
  }
  await accept(name, lacking, task);
  return undefined;
}

/** Named by hash, so that bytes of another version are never resumed. */
function partialPath(name: string, file: PinnedFile): string {
  return join(downloadDirectory(name), `${file.name}.${file.hash.slice(0, 12)}.partial`);
}

async function partialBytes(name: string, files: PinnedFile[]): Promise<number> {
  const sizes = await Promise.all(files.map((file) => sizeOf(partialPath(name, file))));
  return sizes.reduce((sum, size) => sum + size, 0);
}

async function downloadAll(name: string, { commit, files }: Pin, task: Task): Promise<void> {
  const { withHub } = await import('./client.ts');
  const { downloadFile } = await import('./download.ts');
  const total = totalSize(files);
  const stage = `Downloading ${name} (${prettyBytes(total)})`;
  const report = (done: number): void => task.onProgress?.({ stage, done, total, unit: 'bytes' });
  await withHub(name, task.signal, async (hub) => {
    report(await partialBytes(name, files));
    for (const file of files) {
      const elsewhere = await partialBytes(
        name,
        files.filter((other) => other !== file),
      );
      await downloadFile(hub, {
        commit,
        file,
        path: partialPath(name, file),
        onBytes: (bytes) => report(elsewhere + bytes),
      });
    }
  });
}

/** A file gets its real name only once its hash is right. */
async function accept(name: string, files: PinnedFile[], task: Task): Promise<void> {
  const intact = await intactFiles(name, files, (file) => partialPath(name, file), task);
  const damaged = files.filter((file) => !intact.includes(file));
  for (const file of intact) await rename(partialPath(name, file), join(downloadDirectory(name), file.name));
  for (const file of damaged) await rm(partialPath(name, file), { force: true });
  if (damaged.length > 0) {
    throw new ModelError(
      `The download of ${name} does not match its pinned hash (${damaged.map((file) => file.name).join(', ')}). ` +
        'The damaged part was deleted. Try again, and if this repeats, check HF_ENDPOINT and any proxy.',
    );
  }
}

async function discardAllBut(directory: string, kept: string[]): Promise<void> {
  for (const name of await namesIn(directory)) {
    if (!kept.includes(name)) await rm(join(directory, name), { recursive: true, force: true });
  }
}
