import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type JobsOptions, Queue } from 'bullmq';
import { untilAborted } from '../core/abort.ts';
import { InputError, MinutaError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import type { Minutes } from '../core/types.ts';
import { type Connection, type JobData, jobDataSchema } from './connection.ts';
import { type Job, minutesFrom, type Runner } from './job.ts';

const POLL_MILLISECONDS = 250;
const UNCOLLECTED = { age: 7 * 24 * 3600 };

const JOB_OPTIONS: JobsOptions = {
  attempts: 4,
  backoff: { type: 'exponential', delay: 2000 },
  removeOnComplete: UNCOLLECTED,
  removeOnFail: UNCOLLECTED,
  stackTraceLimit: 0,
};

/** Hands jobs to the workers of a queue. It asks rather than listens, so no outage can make it miss a result. */
export class QueueRunner implements Runner {
  private readonly queue: Queue<JobData>;
  private poll: Promise<Set<string>> | undefined;

  constructor(
    private readonly connection: Connection,
    name: string,
    readonly capacity: number,
  ) {
    // The connection reports outages, and any other error also rejects the call that caused it.
    this.queue = new Queue<JobData>(name, { connection: connection.client }).on('error', () => {});
  }

  run(id: string, job: Job, { signal }: Task): Promise<Minutes> {
    if (signal) setMaxListeners(0, signal);
    return untilAborted(this.see(id, job), signal);
  }

  async forget(id: string, { signal }: Task): Promise<void> {
    await untilAborted(this.queue.remove(id), signal);
  }

  /** Some hosted servers do not tell, and then one is assumed. */
  async hasWorkers(signal: AbortSignal): Promise<boolean> {
    const count = this.queue.getWorkersCount().catch(() => 1);
    return (await untilAborted(count, signal)) > 0;
  }

  async close(): Promise<void> {
    this.connection.client.disconnect();
  }

  private async see(id: string, job: Job): Promise<Minutes> {
    for (;;) {
      const state = await this.queue.getJobState(id);
      // The job is new, or the server has restarted without it.
      if (state === 'unknown') await this.queue.add('summarize', job, { ...JOB_OPTIONS, jobId: id });
      if (state === 'completed' || state === 'failed') {
        const minutes = await this.collect(id, job);
        if (minutes) return minutes;
      }
      while ((await this.unfinished()).has(id));
    }
  }

  /** Gives nothing if the job has gone meanwhile. A failed job is removed, so that the next run tries it afresh. */
  private async collect(id: string, { transcript }: Job): Promise<Minutes | undefined> {
    const found = await this.queue.getJob(id);
    if (!found) return undefined;
    const { data } = jobDataSchema.safeParse(found.data);
    const minutes = data && 'body' in data && minutesFrom(data.body, transcript);
    if (minutes) return minutes;
    await this.queue.remove(id);
    if (data && 'refusal' in data) throw new InputError(data.refusal);
    throw new MinutaError(found.failedReason || 'The result cannot be read. Run one version of minuta everywhere.');
  }

  /** One question to the server serves all the jobs that wait. */
  private unfinished(): Promise<Set<string>> {
    this.poll ??= sleep(POLL_MILLISECONDS)
      .then(async () => new Set(await this.queue.getRanges(['waiting', 'active', 'delayed'], 0, -1)))
      .finally(() => {
        this.poll = undefined;
      });
    return this.poll;
  }
}
