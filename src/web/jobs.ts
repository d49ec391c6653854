import { messageOf } from '../core/errors.ts';
import { stageTimer } from '../core/progress.ts';
import type { Minutes } from '../core/types.ts';
import type { Library } from '../library/library.ts';
import { type MinutesOptions, minutesSettings } from '../minutes/options.ts';
import type { Minuta } from '../worker/minuta.ts';
import type { BareMinutes, RunView } from './protocol.ts';

type Run = Omit<RunView, 'job'> & { stop: AbortController };

/** Writes minutes one meeting at a time. The library records each job, so the next start takes up what is left. */
export class Jobs {
  private readonly runs = new Map<string, Run>();
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly library: Library,
    private readonly minuta: Pick<Minuta, 'summarize'>,
    private readonly onError: (error: unknown) => void,
  ) {}

  resume(): void {
    for (const { id } of this.library.unfinished()) this.start(id);
  }

  /** Does nothing for a meeting that is already in hand. Without options, those of its unfinished job are kept. */
  start(id: string, options?: MinutesOptions): void {
    if (this.runs.has(id)) return;
    this.library.setJob(id, { state: 'queued', options });
    const run: Run = { stop: new AbortController(), progress: null, partial: null };
    this.runs.set(id, run);
    this.queue = this.queue
      .then(() => this.write(id, run))
      .catch(this.onError)
      .finally(() => {
        if (this.runs.get(id) === run) this.runs.delete(id);
      });
  }

  cancel(id: string): void {
    this.runs.get(id)?.stop.abort();
    this.runs.delete(id);
    // The run may have finished just before the click.
    if (this.library.unfinished().some((meeting) => meeting.id === id)) this.library.setJob(id, { state: 'cancelled' });
  }

  view(id: string): RunView {
    const { job } = this.library.unfinished().find((meeting) => meeting.id === id) ?? this.library.get(id);
    const { progress = null, partial = null } = this.runs.get(id) ?? {};
    return { job, progress, partial };
  }

  /** Stops the work and leaves the jobs on record. */
  close(): Promise<void> {
    for (const { stop } of this.runs.values()) stop.abort();
    return this.queue;
  }

  private async write(id: string, run: Run): Promise<void> {
    const { signal } = run.stop;
    // Another program may have removed the meeting or written its minutes while it waited.
    if (signal.aborted || !this.library.unfinished().some((meeting) => meeting.id === id)) return;
    const timed = stageTimer();
    try {
      const { transcript, job } = this.library.get(id);
      this.library.setJob(id, { state: 'running' });
      const minutes = await this.minuta.summarize(transcript, {
        ...minutesSettings(job?.options ?? {}),
        signal,
        onProgress: (progress) => {
          run.progress = timed(progress);
        },
        onPartial: (partial) => {
          run.partial = bare(partial);
        },
      });
      if (!signal.aborted) this.library.saveMinutes(id, minutes);
    } catch (error) {
      if (signal.aborted || !this.library.has(id)) return;
      this.library.setJob(id, { state: 'failed', message: messageOf(error) });
    }
  }
}

export function bare({ transcript: _, ...minutes }: Minutes): BareMinutes {
  return minutes;
}
