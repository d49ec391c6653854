import { join } from 'node:path';
import { digestOfJson } from '../core/digest.ts';
import { InputError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import { seededRandom } from '../core/random.ts';
import { type Card, checkFit, type Lora, loadAdapter, loraNames, saveAdapter } from '../models/adapter.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import type { Precision } from '../models/network.ts';
import { loadObjective } from '../models/objective.ts';
import type { Hardware } from '../nn/runtime.ts';
import { answerer } from './answerer.ts';
import { checker } from './checker.ts';
import { picker } from './picker.ts';
import type { Recipe, RecipeOptions } from './recipe.ts';
import { reconstructor } from './reconstructor.ts';
import { spotter } from './spotter.ts';
import { restoreState, saveState } from './state.ts';
import { summarizer } from './summarizer.ts';
import { optimize, type Settings } from './trainer.ts';
import { writer } from './writer.ts';

const RECIPES = { reconstructor, writer, spotter, picker, checker, summarizer, answerer } satisfies Record<
  string,
  Recipe
>;
export type RecipeName = keyof typeof RECIPES;

export type TrainOptions = Task &
  RecipeOptions &
  Hardware &
  Partial<Settings> & {
    data: string;
    /** Receives the adapter and the checkpoint. A run that finds its checkpoint here goes on from it. */
    out: string;
    /** Default: the base of `adapter`, or else the recipe's. */
    model?: string;
    /** An adapter to start from. Its `beta` and `fit` hold unless others are given, and it gains the recipe's layers that it lacks. */
    adapter?: string;
    rank?: number;
    /** Of the frozen weights, forwards and backwards. Default: int8. */
    precision?: Precision;

    /** What was typed, for the card. */
    command: string;
  };

export async function train(name: RecipeName, options: TrainOptions): Promise<Card> {
  const recipe: Recipe = RECIPES[name];
  const { data: path, out, precision = 'int8', threads, device, command, signal, onProgress } = options;
  const task = { signal, onProgress };
  const own = recipeOptions(name, options);
  const { rank, ...settings } = settingsOf(recipe, options);
  const start = options.adapter === undefined ? undefined : loadAdapter(options.adapter);
  const model = options.model ?? start?.card?.base ?? recipe.base;
  const checkpoint = new Checkpoint(await resolveModel(model, task));
  if (start) checkFit(checkpoint, start);
  const inherited = { beta: start?.card?.beta, fit: start?.card?.fit };
  const data = await recipe.load(path, checkpoint, {
    ...task,
    ...inherited,
    ...own,
    seed: settings.seed,
    examples: settings.steps * settings.accumulate * settings.batch,
    precision,
    threads,
    device,
  });
  if (data.training.length === 0 || data.validation.length === 0) {
    throw new InputError(`${path} must hold at least two meetings: one to train on and one to validate on.`);
  }

  const fresh = initialLora(checkpoint, recipe.modules(checkpoint), start?.rank ?? rank, settings.seed);
  const lora = {
    ...(start ?? fresh),
    values: new Map([...fresh.values, ...(start?.values ?? [])]),
    invocation: data.activation?.invocation,
  };
  const inheritance = start && recipe.inheritance?.(options.adapter!, start, checkpoint);
  const learnt = new Map([...lora.values].filter(([matrix]) => !inheritance?.isFrozen(matrix)));
  const identity = [
    name,
    model,
    precision,
    settings,
    lora.rank,
    start?.fingerprint,
    data.meetings,
    data.training.map(({ length }) => length),
    ...Object.entries(own),
  ];
  const run = digestOfJson(identity);
  const statePath = join(out, 'checkpoint.safetensors');
  const state = restoreState(statePath, run, learnt);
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
    ...data.usage,
    meetings: [...new Set([...(start?.card?.meetings ?? []), ...data.meetings])],
  });
  const save = async (): Promise<void> => {
    await saveState(statePath, run, state);
    await saveAdapter(out, lora, card());
    await inheritance?.save(out);
  };

  const objective = await loadObjective(
    checkpoint,
    { ...task, precision, threads, device, unmerged: lora, layers: data.layers, learnt: [...learnt.keys()] },
    data.activation?.prefix,
  );
  try {
    await optimize(objective, data, settings, state, { ...task, save });
  } finally {
    await objective.release();
  }
  return card();
}

function settingsOf({ defaults }: Recipe, options: TrainOptions): Settings & { rank: number } {
  const settings = { ...defaults, seed: 1 };
  for (const key of Object.keys(settings) as (keyof typeof settings)[]) settings[key] = options[key] ?? settings[key];
  return settings;
}

/** An option of another recipe is refused, since hours of training without its effect would be lost. */
function recipeOptions(name: RecipeName, options: RecipeOptions): RecipeOptions {
  const given = Object.values(RECIPES)
    .flatMap((recipe) => recipe.options ?? [])
    .filter((key) => options[key] !== undefined);
  const foreign = given.find((key) => !RECIPES[name].options?.includes(key));
  if (foreign) throw new InputError(`The ${name} recipe has no option --${foreign}.`);
  return Object.fromEntries(given.map((key) => [key, options[key]]));
}

/** As in peft: A is uniform and B is zero, so training starts from the base model. */
export function initialLora(checkpoint: Checkpoint, modules: string[], rank: number, seed: number): Lora {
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
