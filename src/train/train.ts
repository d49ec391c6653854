import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import { seededRandom } from '../core/random.ts';
import { type Card, type Lora, loadAdapter, loraNames, saveAdapter } from '../models/adapter.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import type { Precision } from '../models/network.ts';
import { loadObjective } from '../models/objective.ts';
import type { Recipe } from './recipe.ts';
import { reconstructor } from './reconstructor.ts';
import { restoreState, saveState } from './state.ts';
import { optimize, type Settings } from './trainer.ts';
import { writer } from './writer.ts';

const RECIPES = { reconstructor, writer } satisfies Record<string, Recipe>;
export type RecipeName = keyof typeof RECIPES;

export type TrainOptions = Task &
  Partial<Settings> & {
    data: string;
    /** Receives the adapter and the checkpoint. A run that finds its checkpoint here goes on from it. */
    out: string;
    /** Default: the recipe's base. */
    model?: string;
    /** An adapter to start from. */
    adapter?: string;
    rank?: number;
    /** Of the forward pass; gradients are always fp32. Default: int8. */
    precision?: Precision;
    threads?: number;
    /** What was typed, for the card. */
    command: string;
  };

export async function train(name: RecipeName, options: TrainOptions): Promise<Card> {
  const recipe: Recipe = RECIPES[name];
  const {
    data: path,
    out,
    model = recipe.base,
    adapter,
    precision = 'int8',
    threads,
    command,
    signal,
    onProgress,
    ...chosen
  } = options;
  const task = { signal, onProgress };
  const { rank, ...settings } = { ...recipe.defaults, seed: 1, ...chosen };
  const start = adapter === undefined ? undefined : loadAdapter(adapter);
  const checkpoint = new Checkpoint(await resolveModel(model, task));
  const data = await recipe.load(path, checkpoint, { ...task, seed: settings.seed });
  if (data.training.length === 0 || data.validation.length === 0) {
    throw new InputError(`${path} must hold at least two meetings: one to train on and one to validate on.`);
  }

  const lora = {
    ...(start ?? initialLora(checkpoint, recipe.modules(checkpoint), rank, settings.seed)),
    invocation: data.activation?.invocation,
  };
  const identity = [
    name,
    model,
    precision,
    settings,
    lora.rank,
    start?.fingerprint,
    data.meetings,
    data.training.map(({ length }) => length),
  ];
  const run = createHash('sha256').update(JSON.stringify(identity)).digest('hex');
  const statePath = join(out, 'checkpoint.safetensors');
  const state = restoreState(statePath, run, lora.values);
  const card = (): Card => ({
    version: 1,
    recipe: name,
    base: model,
    data: data.description,
    command,
    scores: {
      steps: state.step,
      initialValidationLoss: state.losses[0]!,
      validationLoss: Object.values(state.losses).at(-1)!,
    },
    meetings: [...new Set([...(start?.card?.meetings ?? []), ...data.meetings])],
  });
  const save = async (): Promise<void> => {
    await saveState(statePath, run, state);
    await saveAdapter(out, lora, card());
  };

  const objective = await loadObjective(
    checkpoint,
    { ...task, precision, threads, unmerged: lora },
    data.activation?.prefix,
  );
  try {
    await optimize(objective, data, settings, state, { ...task, save });
  } finally {
    await objective.release();
  }
  return card();
}

/** As in peft: A is uniform and B is zero, so training starts from the base model. */
function initialLora(checkpoint: Checkpoint, modules: string[], rank: number, seed: number): Lora {
  const random = seededRandom(seed);
  const values: Lora['values'] = new Map();
  for (const module of modules) {
    const [outputs, inputs] = checkpoint.tensor(`${module}.weight`).dims as [number, number];
    const [a, b] = loraNames(module);
    const data = Float32Array.from({ length: rank * inputs }, () => (2 * random() - 1) / Math.sqrt(inputs));
    values.set(a, { data, dims: [rank, inputs] });
    values.set(b, { data: new Float32Array(outputs * rank), dims: [outputs, rank] });
  }
  return { rank, alpha: 2 * rank, values };
}
