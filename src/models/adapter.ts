import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { readModelJson } from './json.ts';
import { encodeSafetensors, type Floats, readSafetensors } from './safetensors.ts';

const WEIGHTS = 'adapter_model.safetensors';
const CONFIG = 'adapter_config.json';
const CARD = 'card.json';

const configSchema = z.object({
  peft_type: z.literal('LORA'),
  r: z.int().positive(),
  lora_alpha: z.number(),
  // Variants that change the arithmetic are refused, not misread.
  use_dora: z.literal(false).optional(),
  use_rslora: z.literal(false).optional(),
  alpha_pattern: z.strictObject({}).nullish(),
  rank_pattern: z.strictObject({}).nullish(),
});

const cardSchema = z.object({
  version: z.literal(1),
  recipe: z.string(),
  base: z.string(),
  data: z.string(),
  command: z.string(),
  scores: z.record(z.string(), z.number()),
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

export function loadAdapter(directory: string): Adapter {
  const { r, lora_alpha } = readModelJson(join(directory, CONFIG), configSchema);
  const { values } = readSafetensors(join(directory, WEIGHTS));
  const hash = createHash('sha256').update(`${lora_alpha / r}`);
  return {
    rank: r,
    alpha: lora_alpha,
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
  };
  await mkdir(directory, { recursive: true });
  await writeFileAtomic(join(directory, WEIGHTS), encodeSafetensors(lora.values, 'F16'));
  await writeFileAtomic(join(directory, CONFIG), `${JSON.stringify(config, null, 2)}\n`);
  await writeFileAtomic(join(directory, CARD), `${JSON.stringify(card, null, 2)}\n`);
}
