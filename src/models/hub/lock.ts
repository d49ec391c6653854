import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { errorCode, ModelError } from '../../core/errors.ts';
import type { Task } from '../../core/progress.ts';
import { modelHome, modelsDirectory } from './store.ts';

/** A lock that its holder has not refreshed for this long is taken over. */
const staleMilliseconds = 20_000;

/** Runs `work` while nobody else changes this model. Its task is aborted if the lock is lost. */
export async function withModelLock<T>(name: string, task: Task, work: (task: Task) => Promise<T>): Promise<T> {
  await mkdir(modelsDirectory(), { recursive: true });
  const lost = new AbortController();
  const release = await acquire(name, task, () =>
    lost.abort(new ModelError(`Another process took over the download of ${name}. Try again.`)),
  );
  try {
    return await work({ ...task, signal: task.signal ? AbortSignal.any([task.signal, lost.signal]) : lost.signal });
  } finally {
    if (!lost.signal.aborted) await release();
  }
}

async function acquire(name: string, task: Task, onCompromised: () => void): Promise<() => Promise<void>> {
  for (;;) {
    task.signal?.throwIfAborted();
    try {
      return await lockfile.lock(modelHome(name), {
        realpath: false,
        stale: staleMilliseconds,
        update: 2000,
        onCompromised,
      });
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED') throw error;
    }
    task.onProgress?.({ stage: `Waiting for another process that is fetching ${name}`, done: 0, total: 0 });
    await sleep(250);
  }
}
