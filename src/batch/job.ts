import * as z from 'zod';
import { InputError, ModelError } from '../core/errors.ts';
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

/** The models fail whatever they are given, so there is no point in going on to the next meeting. */
export class BrokenModelsError extends ModelError {}

const TRIAL: Transcript = {
  title: null,
  date: null,
  utterances: [
    { speaker: 'Ana', start: null, end: null, text: 'The roof of the depot leaks whenever it rains heavily.' },
    { speaker: 'Bo', start: null, end: null, text: 'I will call the builder about the roof on Friday.' },
  ],
};

export function localRunner(engine: EngineOptions): Runner {
  const models = new WorkerProcess();
  const summarize = (input: Job, task: Task): Promise<Minutes> =>
    models.run({ type: 'run', engine, operation: 'summarize', input }, task);
  let hasPassedTrial = false;

  async function run(_id: string, job: Job, task: Task): Promise<Minutes> {
    try {
      return await summarize(job, task);
    } catch (error) {
      if (hasPassedTrial && error instanceof InputError) throw error;
      // A plain meeting shows whether the fault is in this one or in the models.
      await summarize({ ...job, transcript: TRIAL }, { signal: task.signal }).catch((cause: Error) => {
        task.signal?.throwIfAborted();
        throw new BrokenModelsError(cause.message, { cause });
      });
      hasPassedTrial = true;
      throw error;
    }
  }

  return { capacity: 1, run, forget: async () => {}, close: () => models.close() };
}

/** Minutes less their transcript, which stays with its owner. They can be checked only once it is put back. */
export const bodySchema = z.record(z.string(), z.unknown());
export type Body = z.infer<typeof bodySchema>;

export const bodyOf = ({ transcript: _, ...body }: Minutes): Body => body;

export const minutesFrom = (body: Body, transcript: Transcript): Minutes | undefined =>
  minutesSchema.safeParse({ ...body, transcript }).data;
