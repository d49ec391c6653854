import * as z from 'zod';
import type { Task } from '../core/progress.ts';
import { minutesSchema } from '../core/schemas.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import type { EngineOptions, MinutesSettings } from '../minutes/options.ts';
import { WorkerProcess } from '../worker/client.ts';

/** One meeting, read and ready for the models. */
export type Job = { transcript: Transcript; settings: MinutesSettings };

/** Where jobs are done: on this machine, or on a queue's workers. */
export type Runner = {
  /** How many jobs it should hold at once. */
  capacity: number;
  /** The same `id` always names the same job, so a run that was killed finds its work again. */
  run(id: string, job: Job, task: Task): Promise<Minutes>;
  /** Called once the result is safe on disk. */
  forget(id: string, task: Task): Promise<void>;
  close(): Promise<void>;
};

/** This many meetings that fail in a row, and not for their content, mean that the next would fail too. */
export const FAILURES_IN_A_ROW = 3;

export function localRunner(engine: EngineOptions): Runner {
  const models = new WorkerProcess();
  return {
    capacity: 1,
    run: (_id, job, task) => models.run({ type: 'run', engine, operation: 'summarize', input: job }, task),
    forget: async () => {},
    close: () => models.close(),
  };
}

/** Minutes less their transcript, which stays with its owner. They can be checked only once it is put back. */
export const bodySchema = z.record(z.string(), z.unknown());
export type Body = z.infer<typeof bodySchema>;

export const bodyOf = ({ transcript: _, ...body }: Minutes): Body => body;

export const minutesFrom = (body: Body, transcript: Transcript): Minutes | undefined =>
  minutesSchema.safeParse({ ...body, transcript }).data;
