import type { Task } from '../core/progress.ts';
import type { Adapter, Fit, Usage } from '../models/adapter.ts';
import type { Checkpoint } from '../models/checkpoint.ts';
import type { Compute } from '../models/network.ts';
import type { Dataset, Settings } from './trainer.ts';

type RecipeData = Dataset & {
  /** One line for the adapter's card. */
  description: string;
  /** The meetings that the training samples come from. */
  meetings: string[];
  /** For an activated LoRA: the tokens before every source, and those between each source and its target. */
  activation?: { prefix: number[]; invocation: number[] };
  /** For DeBERTa: how many of its layers are run. Default: all. */
  layers?: number;
  /** For the card: how the adapter is to be run. */
  usage?: Usage;
};

/** The options that only some recipes take. */
export type RecipeOptions = {
  /** Spotter and writer: a folder with the labels of whole meetings, to learn from too. */
  meetings?: string;
  /** Spotter and writer: the public corpora, which hold the speech of those meetings. */
  corpora?: string;
  /** Summarizer: how a long meeting is fitted to BART. Default: `buckets`. */
  fit?: Fit;
  /** Summarizer: how many times each token is scored. Default: 2. */
  views?: number;
  /** Summarizer: how many parts of each meeting to add, with their share of its summary. Needs the public corpora. */
  parts?: number;
  /** Summarizer: another adapter for finding anchors. */
  reconstructor?: string;
  /** Answerer: the weight of relevance in cross-attention. Default: 0.6. */
  beta?: number;
  /** Answerer: the most chunks in an example. Default: 4. */
  chunks?: number;
  /** Answerer: another sentence encoder. */
  encoder?: string;
};

/** `examples` is how many the run will see. */
type LoadOptions = Task & RecipeOptions & { seed: number; examples: number } & Compute;

/** How one of the adapters is made. */
export type Recipe = {
  base: string;
  defaults: Omit<Settings, 'seed'> & { rank: number };
  options?: (keyof RecipeOptions)[];
  /** The linear layers that get a LoRA. */
  modules(checkpoint: Checkpoint): string[];
  /** What a run keeps of the adapter in `folder` that it starts from: matrices that must not change, and files that rest on them. */
  inheritance?(
    folder: string,
    start: Adapter,
    checkpoint: Checkpoint,
  ): { isFrozen(name: string): boolean; save(out: string): Promise<void> } | undefined;
  load(path: string, checkpoint: Checkpoint, options: LoadOptions): Promise<RecipeData>;
};
