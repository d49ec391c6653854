import type { Task } from '../core/progress.ts';
import { type BartConfig, bartConfig } from '../models/bart.ts';
import { batchesByLength } from '../models/batches.ts';
import type { Checkpoint } from '../models/checkpoint.ts';
import { buildSession, type NetworkOptions } from '../models/network.ts';
import { bartTeacher, type Teacher } from '../models/teacher.ts';
import { gradients } from '../nn/gradients.ts';
import { integers, op, type Tensor, withGradient } from '../nn/graph.ts';
import { multiply, sum } from '../nn/ops.ts';
import type { Session } from '../nn/runtime.ts';
import type { MeetingTokens, Window } from './windows.ts';

/** Enough to keep the matrix products efficient, and few enough that rows of a batch have nearly one length. */
const BATCH_TOKENS = 1024;

export function retraceBatches(windows: readonly Window[]): Window[][] {
  return batchesByLength(windows, ({ start, end }) => end - start, BATCH_TOKENS);
}

/** The tokens that the reconstructor reads and writes for a window, in training and in retracing alike. */
export function reconstruction(
  config: BartConfig,
  ids: readonly number[],
  window: Window,
): { source: number[]; target: number[] } {
  const framed = (tokens: number[]): number[] => [config.bos_token_id, ...tokens, config.eos_token_id];
  const room = config.max_position_embeddings - 2;
  const context = ids.slice(Math.max(window.start, window.end - room), window.end);
  return { source: framed(context), target: framed(window.response) };
}

/** What one window shows. `loss` has a value for each token of its response, and the others for each of its context. */
export type Trace = Record<'scaledAttention' | 'attention' | 'gradient' | 'loss', Float32Array>;

/** Scores each token of a context by how much the reconstructor leaned on it (Tan et al., 2023, section 2.1). */
export class Retracer {
  private constructor(
    private readonly config: BartConfig,
    private readonly teacher: Teacher,
    private readonly session: Session,
  ) {}

  static async load(checkpoint: Checkpoint, options: NetworkOptions): Promise<Retracer> {
    const [config, teacher] = [bartConfig(checkpoint), bartTeacher(checkpoint)];
    const session = await buildSession(checkpoint, options, (net) => {
      const { logits, hidden, crossAttention } = teacher.forward(net);
      // The largest logit is the hidden state times one row of the output layer, so only that row is passed back.
      const predicted = withGradient(op('ArgMax', [logits], { axis: 1, keepdims: 0 }));
      const largestLogits = multiply(hidden, op('Gather', [net.weight(`${config.embedding}.weight`), predicted]));
      const [gradient] = gradients(sum(largestLogits), [crossAttention]);
      const overHeads = (x: Tensor): Tensor => op('ReduceMean', [x, net.graph.integers([1])], { keepdims: 0 });
      const loss = op('SoftmaxCrossEntropyLoss', [logits, net.graph.input('labels', 'int64')], { reduction: 'none' });
      return { attention: overHeads(crossAttention), gradient: overHeads(gradient!), loss };
    });
    return new Retracer(config, teacher, session);
  }

  /** For each window, the scaled attention of each token of its context. */
  async retrace(meeting: Pick<MeetingTokens, 'ids'>, windows: readonly Window[], task?: Task): Promise<Float32Array[]> {
    return (await this.trace(meeting, windows, task)).map(({ scaledAttention }) => scaledAttention);
  }

  async trace(meeting: Pick<MeetingTokens, 'ids'>, windows: readonly Window[], task: Task = {}): Promise<Trace[]> {
    const traces = new Map<Window, Trace>();
    for (const batch of retraceBatches(windows)) {
      task.signal?.throwIfAborted();
      task.onProgress?.({ stage: 'Finding what matters', done: traces.size, total: windows.length });
      const examples = batch
        .map((window) => reconstruction(this.config, meeting.ids, window))
        .map(({ source, target }) => ({ source: this.teacher.embed(source), target }));
      const labels = integers(examples.flatMap(({ target }) => target));
      const { attention, gradient, loss } = await this.session.run({ ...this.teacher.feeds(examples), labels });
      const [, positions, tokens] = attention!.dims as [number, number, number];
      let firstLabel = 0;
      for (const [row, { source, target }] of examples.entries()) {
        const window = batch[row]!;
        const read = source.length / this.config.d_model - 2;
        const overResponse = (value: (cell: number) => number): Float32Array => {
          const mean = new Float32Array(window.end - window.start);
          for (let position = 0; position < target.length; position++) {
            const afterStartToken = (row * positions + position) * tokens + 1;
            for (let at = 0; at < read; at++)
              mean[mean.length - read + at]! += value(afterStartToken + at) / target.length;
          }
          return mean;
        };
        traces.set(window, {
          scaledAttention: overResponse((cell) => attention!.data[cell]! * gradient!.data[cell]!),
          attention: overResponse((cell) => attention!.data[cell]!),
          gradient: overResponse((cell) => gradient!.data[cell]!),
          loss: loss!.data.slice(firstLabel + 1, firstLabel + target.length - 1),
        });
        firstLabel += target.length;
      }
    }
    return windows.map((window) => traces.get(window)!);
  }

  release(): Promise<void> {
    return this.session.release();
  }
}
