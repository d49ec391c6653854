import type { Task } from '../core/progress.ts';

/** Tokens, or embeddings where bucketing has left vectors that are no token's. */
export type Prompt = readonly (readonly number[] | Float32Array)[];

/** What a model makes of a sequence so far: the logits of the next token, and the last one's state in a middle layer. */
export type Prediction = { logits: Float32Array; state: Float32Array };

/**
 * Steers one sequence. It is started with the prediction that follows its prompt, yields the tokens to add, whether
 * chosen by the model or imposed, and is resumed with the prediction that follows them.
 */
export type Script<T> = Generator<readonly number[], T, Prediction>;

/** How a sequence starts. */
export type Opening = {
  /** It is read once for jobs in a row that have this same function. */
  prompt(): Prompt;
  /** Read after the prompt, for this job alone. */
  request?: readonly number[];
  /** Whether an activated adapter acts on the script's tokens. */
  adapted?: boolean;
  /** Added to the attention that all the script's tokens pay to each of the prompt's first tokens. */
  bias?: ArrayLike<number>;
};

export type Job<T> = Opening & { script(first: Prediction): Script<T> };

/** Sequences that a model continues together. */
export type Batch = {
  readonly room: number;
  /** Reads an opening into a new last row, and returns the prediction after it. */
  add(opening: Opening): Promise<Prediction>;
  /** Adds as many tokens to every row, and returns the prediction after each row's last. */
  step(tokens: readonly (readonly number[])[]): Promise<Prediction[]>;
  /** The last row takes the place of the one removed. */
  remove(row: number): void;
};

type Running<T> = Pick<Task, 'signal'> & {
  onStep?(read: number, written: number): void;
  /** Is waited for, so it may use the processor too. */
  onResult?(result: T, job: number): Promise<void>;
};

/** Runs the jobs side by side. A row that ends is refilled at once, since a step costs much the same for one row or several. */
export async function runScripts<T>(
  batch: Batch,
  jobs: readonly Job<T>[],
  { signal, onStep, onResult }: Running<T> = {},
): Promise<T[]> {
  const results = new Array<T>(jobs.length);
  const rows: { job: number; script: Script<T>; pending: number[] }[] = [];
  let started = 0;

  const resume = async (row: number, prediction: Prediction): Promise<void> => {
    const { job, script, pending } = rows[row]!;
    const next = script.next(prediction);
    if (!next.done) return void pending.push(...next.value);
    results[job] = next.value;
    batch.remove(row);
    rows.copyWithin(row, -1).pop();
    await onResult?.(next.value, job);
  };

  while (started < jobs.length || rows.length > 0) {
    signal?.throwIfAborted();
    onStep?.(started, started - rows.length);
    if (started < jobs.length && rows.length < batch.room) {
      const job = started++;
      const first = await batch.add(jobs[job]!);
      rows.push({ job, script: jobs[job]!.script(first), pending: [] });
      await resume(rows.length - 1, first);
      continue;
    }
    const count = Math.min(...rows.map(({ pending }) => pending.length));
    const predictions = await batch.step(rows.map(({ pending }) => pending.splice(0, count)));
    // Backwards, so that a removal moves only a row that has had its turn.
    for (let row = rows.length - 1; row >= 0; row--)
      if (rows[row]!.pending.length === 0) await resume(row, predictions[row]!);
  }
  return results;
}
