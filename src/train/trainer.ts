import { ModelError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import { seededRandom } from '../core/random.ts';
import type { Objective } from '../models/objective.ts';
import { epoch, type Sample } from './batches.ts';
import { adamW, clipNorm, scaleAll, schedule } from './optimizer.ts';
import { type State, zerosLike } from './state.ts';

export type Settings = {
  steps: number;
  /** Examples in one pass through the model. */
  batch: number;
  /** Passes whose gradients make one step. */
  accumulate: number;
  /** The peak, reached after the warm-up. */
  learningRate: number;
  /** Steps between two measurements of the validation loss. */
  validateEvery: number;
  seed: number;
};

export type Dataset = { training: Sample[]; validation: Sample[] };

const WARMUP_SHARE = 0.05;
const WEIGHT_DECAY = 0.01;
const LONGEST_GRADIENT = 1;
const SAVE_EVERY_MS = 60_000;

/** Trains `state.parameters` in place from `state.step` on, calling `save` every minute, on a stop and at the end. */
export async function optimize(
  objective: Objective,
  data: Dataset,
  settings: Settings,
  state: State,
  { save, signal, onProgress }: Task & { save(): Promise<void> },
): Promise<void> {
  const { steps, accumulate } = settings;
  const random = seededRandom(settings.seed);
  const validation = epoch(data.validation, settings.batch, random);
  const batches: Sample[][] = [];
  while (batches.length < steps * accumulate) batches.push(...epoch(data.training, settings.batch, random));

  state.losses[0] ??= await meanLoss(objective, validation);
  let [savedAt, recentLoss] = [Date.now(), state.losses[0]];
  while (state.step < steps && !signal?.aborted) {
    const step = state.step + 1;
    const { loss, gradients } = await meanGradients(
      objective,
      batches.slice((step - 1) * accumulate, step * accumulate),
      state,
    );
    if (!Number.isFinite(clipNorm(gradients, LONGEST_GRADIENT))) {
      throw new ModelError(`Training diverged at step ${step}. Try a lower learning rate.`);
    }
    const learningRate = settings.learningRate * schedule(step, Math.ceil(steps * WARMUP_SHARE), steps);
    adamW(state.parameters, gradients, state, step, { learningRate, weightDecay: WEIGHT_DECAY });
    state.step = step;
    if (step % settings.validateEvery === 0 || step === steps)
      state.losses[step] = await meanLoss(objective, validation);

    recentLoss += (loss - recentLoss) / Math.min(step, 20);
    const detail = `loss ${recentLoss.toFixed(3)}, validation ${Object.values(state.losses).at(-1)!.toFixed(3)}`;
    onProgress?.({ stage: 'Training', done: step, total: steps, detail });
    if (Date.now() - savedAt > SAVE_EVERY_MS) {
      await save();
      savedAt = Date.now();
    }
  }
  await save();
  signal?.throwIfAborted();
}

const build = (batch: Sample[]): ReturnType<Sample['build']>[] => batch.map((sample) => sample.build());

/** Means are over tokens, so accumulating two batches equals one of twice the size. */
async function meanGradients(
  objective: Objective,
  batches: Sample[][],
  { parameters }: State,
): Promise<{ loss: number; gradients: State['parameters'] }> {
  const gradients = zerosLike(parameters);
  let [loss, tokens] = [0, 0];
  for (const batch of batches) {
    const result = await objective.run(build(batch));
    loss += result.loss;
    tokens += result.tokens;
    for (const [name, { data }] of gradients) {
      const added = result.gradients[name]!.data;
      for (let i = 0; i < data.length; i++) data[i]! += added[i]!;
    }
  }
  scaleAll(gradients, 1 / tokens);
  return { loss: loss / tokens, gradients };
}

async function meanLoss(objective: Objective, batches: Sample[][]): Promise<number> {
  let [loss, tokens] = [0, 0];
  for (const batch of batches) {
    const result = await objective.run(build(batch));
    loss += result.loss;
    tokens += result.tokens;
  }
  return loss / tokens;
}
