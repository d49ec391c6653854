import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job as QueueJob, UnrecoverableError, WaitingError, Worker } from 'bullmq';
import { InputError } from '../core/errors.ts';
import type { Progress } from '../core/progress.ts';
import { minutesSettings } from '../minutes/options.ts';
import { type Connection, type JobData, jobDataSchema } from './connection.ts';
import { BrokenModelsError, bodyOf, type Runner } from './job.ts';

export type WorkOptions = {
  /** How long a silent worker keeps its job. */
  lockSeconds: number;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  notify: (text: string) => void;
};

/** How long a stopping worker tries to hand its job back. Failing that, the job's lock runs out. */
const HAND_BACK_MILLISECONDS = 1000;

/**
 * Does the jobs of a queue, one at a time, until the signal aborts. The models run in the runner's own process,
 * so this one is always free to renew the job's lock.
 */
export async function workOnQueue(
  { client }: Connection,
  name: string,
  runner: Runner,
  { lockSeconds, onProgress, notify, ...options }: WorkOptions,
): Promise<void> {
  const broken = new AbortController();
  const signal = AbortSignal.any([options.signal, broken.signal]);

  async function outcomeOf(id: string, data: unknown): Promise<JobData> {
    const job = jobDataSchema.safeParse(data).data;
    if (!job) throw new UnrecoverableError('The job cannot be read. Run one version of minuta everywhere.');
    // A worker that died at the last moment left the outcome.
    if (!('transcript' in job)) return job;
    try {
      const settings = minutesSettings(job.settings);
      return { body: bodyOf(await runner.run(id, { ...job, settings }, { signal, onProgress })) };
    } catch (error) {
      if (error instanceof InputError) return { refusal: error.message };
      throw error;
    }
  }

  async function handle(job: QueueJob<JobData>, token?: string): Promise<void> {
    const id = job.id ?? '';
    try {
      await job.updateData(await outcomeOf(id, job.data));
    } catch (error) {
      // A worker that can do nothing would otherwise use up the attempts of every job.
      if (error instanceof BrokenModelsError) broken.abort(error);
      if (!signal.aborted) throw error;
      await job.moveToWait(token);
      throw new WaitingError();
    }
  }

  const worker = new Worker<JobData>(name, handle, {
    connection: client,
    lockDuration: lockSeconds * 1000,
    stalledInterval: lockSeconds * 1000,
    maxStalledCount: 5,
    runRetryDelay: 1000,
  });
  worker.on('error', (error) => {
    // The connection reports an outage once.
    if (client.status === 'ready' && !('syscall' in error)) notify(error.message);
  });
  worker.on('completed', ({ id }) => notify(`Finished job ${id?.slice(0, 8)}.`));
  worker.on('failed', (job, error) => notify(`Job ${job?.id?.slice(0, 8)} failed: ${error.message}`));

  if (!signal.aborted) await once(signal, 'abort');
  await Promise.race([worker.close(), sleep(HAND_BACK_MILLISECONDS, undefined, { ref: false })]);
  broken.signal.throwIfAborted();
}
