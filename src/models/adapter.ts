import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { ModelError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import type { Checkpoint } from './checkpoint.ts';
import { readModelJson } from './json.ts';
import { encodeSafetensors, type Floats, readSafetensors } from './safetensors.ts';

const WEIGHTS = 'adapter_model.safetensors';
const CONFIG = 'adapter_config.json';
const CARD = 'card.json';

const configSchema = z.object({
  peft_type: z.literal('LORA'),
  r: z.int().positive(),
  lora_alpha: z.number(),
  alora_invocation_tokens: z.array(z.int()).nullish(),
  // Variants that change the arithmetic are refused, not misread.
  use_dora: z.literal(false).optional(),
  use_rslora: z.literal(false).optional(),
  alpha_pattern: z.strictObject({}).nullish(),
  rank_pattern: z.strictObject({}).nullish(),
});

const generationSchema = z.object({
  beams: z.int().positive(),
  minLength: z.int().nonnegative(),
  maxLength: z.int().min(2),
  lengthPenalty: z.number(),
  noRepeatNgram: z.int().nonnegative(),
});
/** The limits of beam search. Lengths are in tokens. */
export type Generation = z.infer<typeof generationSchema>;

/** How a meeting that is too long for BART is fitted to it: by bucketing, or by one of the paper's truncations. */
export const FITS = ['buckets', 'right', 'left', 'middle', 'random', 'anchors'] as const;
export type Fit = (typeof FITS)[number];

const usualMeetingSchema = z.object({
  tokens: z.int().positive(),
  counts: z.record(z.string(), z.number().nonnegative()),
});
/** What a summarizer was trained on: the length for which its `minLength` holds, and how often such a meeting says each piece of a word. */
export type UsualMeeting = z.infer<typeof usualMeetingSchema>;

const usageSchema = z.object({
  generation: generationSchema.optional(),
  /** The weight of relevance in joint attention. */
  beta: z.number().min(0).max(1).optional(),
  fit: z.enum(FITS).optional(),
  usualMeeting: usualMeetingSchema.optional(),
});
/** How an adapter was trained to be run. */
export type Usage = z.infer<typeof usageSchema>;

const cardSchema = z.object({
  version: z.literal(1),
  recipe: z.string(),
  base: z.string(),
  data: z.string(),
  command: z.string(),
  scores: z.record(z.string(), z.number()),
  ...usageSchema.shape,
  /** Every meeting that it was trained on, so that an evaluation can refuse them. */
  meetings: z.array(z.string()),
});
export type Card = z.infer<typeof cardSchema>;

/** LoRA: a linear layer's weight becomes `W + (alpha / rank) * B @ A`. */
export type Lora = {
  rank: number;
  alpha: number;
  /** By the names of `loraNames`. A: [rank, inputs]; B: [outputs, rank]. */
  values: Map<string, Floats>;
  /**
   * Makes it an activated LoRA (Greenewald et al., 2025): the base model reads the prompt, and the adapter acts only on the
   * reply, which starts with these tokens. Training then passes back through the reply alone, a fifth of the tokens.
   */
  invocation?: number[] | undefined;
};

/** An adapter made by peft has no card. */
export type Adapter = Lora & { fingerprint: string; card: Card | undefined };

/** The names under which peft stores a layer's two matrices. */
export function loraNames(module: string): [a: string, b: string] {
  return [`base_model.model.${module}.lora_A.weight`, `base_model.model.${module}.lora_B.weight`];
}

export function adaptedModules({ values }: Lora): string[] {
  return [...new Set([...values.keys()].map((name) => name.replace(/^base_model\.model\.|\.lora_[AB]\.weight$/g, '')))];
}

export const holdsAdapter = (directory: string): boolean => existsSync(join(directory, CONFIG));

export function loadAdapter(directory: string): Adapter {
  const { r, lora_alpha, alora_invocation_tokens } = readModelJson(join(directory, CONFIG), configSchema);
  const { values } = readSafetensors(join(directory, WEIGHTS));
  const hash = createHash('sha256').update(`${lora_alpha / r}`);
  return {
    rank: r,
    alpha: lora_alpha,
    invocation: alora_invocation_tokens ?? undefined,
    values,
    fingerprint: hash.update(readFileSync(join(directory, WEIGHTS))).digest('hex'),
    card: existsSync(join(directory, CARD)) ? readModelJson(join(directory, CARD), cardSchema) : undefined,
  };
}

export async function saveAdapter(directory: string, lora: Lora, card: Card): Promise<void> {
  const config = {
    peft_type: 'LORA',
    base_model_name_or_path: card.base,
    r: lora.rank,
    lora_alpha: lora.alpha,
    target_modules: adaptedModules(lora),
    ...(lora.invocation && { task_type: 'CAUSAL_LM', alora_invocation_tokens: lora.invocation }),
  };
  await mkdir(directory, { recursive: true });
  await writeAtomically(join(directory, WEIGHTS), encodeSafetensors(lora.values, 'F16'));
  await writeAtomically(join(directory, CONFIG), `${JSON.stringify(config, null, 2)}\n`);
  await writeAtomically(join(directory, CARD), `${JSON.stringify(card, null, 2)}\n`);
}

export function checkFit(checkpoint: Checkpoint, lora: Lora): void {
  for (const module of adaptedModules(lora)) {
    const [a, b] = loraNames(module).map((name) => lora.values.get(name)?.dims);
    const dims = checkpoint.find(`${module}.weight`)?.dims;
    if (!dims || dims[0] !== b?.[0] || dims[1] !== a?.[1]) {
      throw new ModelError(`The adapter was not made for ${checkpoint.files.name}: its ${module} does not fit.`);
    }
  }
}
