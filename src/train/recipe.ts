import type { Task } from '../core/progress.ts';
import type { Checkpoint } from '../models/checkpoint.ts';
import type { Dataset, Settings } from './trainer.ts';

export type RecipeData = Dataset & {
  /** One line for the adapter's card. */
  description: string;
  /** The meetings that the training samples come from. */
  meetings: string[];
  /** For an activated LoRA: the tokens before every source, and those between each source and its target. */
  activation?: { prefix: number[]; invocation: number[] };
};

/** How one of the adapters is made. */
export type Recipe = {
  base: string;
  defaults: Omit<Settings, 'seed'> & { rank: number };
  /** The linear layers that get a LoRA. */
  modules(checkpoint: Checkpoint): string[];
  load(path: string, checkpoint: Checkpoint, options: Task & { seed: number }): Promise<RecipeData>;
};
