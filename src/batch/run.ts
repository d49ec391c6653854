import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, InputError, messageOf } from '../core/errors.ts';
import type { Progress } from '../core/progress.ts';
import { BrokenModelsError, type Runner } from './job.ts';
import { type Archive, needsWork, prepareMeeting } from './meeting.ts';
import { claim } from './outputs.ts';

export type Failure = { message: string; isBadInput: boolean };

export type Listeners = {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  onWritten: (path: string) => void;
  onFailure: (failure: Failure) => void;
};

const WRITING = 'Writing the minutes';
const RETRY_CLAIM_MILLISECONDS = 500;

/** One run over an archive. Runs that share an output folder share the work. */
export class BatchRun {
  written = 0;
  skipped = 0;
  readonly failures: Failure[] = [];

  /** Meetings that need work, and how many of them have been dealt with. */
  private total = 0;
  private finished = 0;
  /** The same with a share for the meeting in hand. It never goes back. */
  private reached = 0;
  private waiting: string[] = [];
  private readonly running = new Set<Promise<void>>();
  private readonly givingUp = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly archive: Archive,
    private readonly runner: Runner,
    private readonly listeners: Listeners,
  ) {
    this.signal = AbortSignal.any([listeners.signal, this.givingUp.signal]);
  }

  /** Works through each list of files as it comes. Even when it throws, no write is left in progress. */
  async run(lists: AsyncIterable<string[]> | string[][]): Promise<void> {
    try {
      for await (const names of lists) {
        await this.select(names);
        await this.startWaiting();
      }
      // What is left is held by another run, which may yet die.
      while (this.waiting.length > 0) {
        await sleep(RETRY_CLAIM_MILLISECONDS);
        await this.startWaiting();
      }
    } finally {
      await Promise.all(this.running);
    }
    this.signal.throwIfAborted();
  }

  private async select(names: string[]): Promise<void> {
    for (const [done, name] of names.entries()) {
      this.signal.throwIfAborted();
      this.listeners.onProgress({ stage: 'Looking for work', done, total: names.length });
      // A file that cannot be looked at fails in its turn.
      if (await needsWork(this.archive, name).catch(() => true)) {
        this.waiting.push(name);
        this.total++;
      } else this.skipped++;
    }
  }

  private async startWaiting(): Promise<void> {
    this.signal.throwIfAborted();
    for (const name of this.waiting.splice(0)) {
      this.report();
      await this.start(name).catch((error) => this.fail(name, error));
      while (this.running.size >= this.runner.capacity) await Promise.race(this.running);
      this.signal.throwIfAborted();
    }
  }

  /** Meetings are read one at a time, since reading many at once would keep their locks from being renewed. */
  private async start(name: string): Promise<void> {
    const release = await claim(join(this.archive.out, name));
    if (!release) return void this.waiting.push(name);
    const work = await prepareMeeting(this.archive, name, this.runner).catch(async (error) => {
      await release();
      throw error;
    });
    if (!work) {
      this.skipped++;
      this.finished++;
      return release();
    }
    const running = work({ signal: this.signal, onProgress: (progress) => this.report(name, progress) })
      .then(
        (paths) => this.succeed(paths),
        (error) => this.fail(name, error),
      )
      .then(release)
      .finally(() => this.running.delete(running));
    this.running.add(running);
  }

  private succeed(paths: string[]): void {
    this.written++;
    this.finished++;
    this.report();
    for (const path of paths) this.listeners.onWritten(path);
  }

  private fail(name: string, error: unknown): void {
    // Every later meeting would fail in the same way.
    if (error instanceof BrokenModelsError || errorCode(error) === 'ENOSPC') this.givingUp.abort(error);
    if (this.signal.aborted) return;
    const path = join(this.archive.folder, name);
    const reason = messageOf(error);
    const message = reason.startsWith(`${path}: `) ? reason : `${path}: ${reason}`;
    const failure = { message, isBadInput: error instanceof InputError };
    this.failures.push(failure);
    this.finished++;
    this.listeners.onFailure(failure);
  }

  /** A download keeps its own bar. The other stages of a meeting are details of the whole run's. */
  private report(name?: string, within?: Progress): void {
    const share = within?.stage === WRITING && within.total > 0 ? within.done / within.total : 0;
    this.reached = Math.max(this.reached, this.finished + share);
    const counts = `${this.finished} of ${this.total} done`;
    this.listeners.onProgress(
      within?.unit === 'bytes'
        ? within
        : { stage: WRITING, done: this.reached, total: this.total, detail: name ? `${counts}, now ${name}` : counts },
    );
  }
}
