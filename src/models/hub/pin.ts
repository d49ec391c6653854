import { z } from 'zod';
import { InputError } from '../../core/errors.ts';

export const commitSchema = z.string().regex(/^[0-9a-f]{40}$/);

export const pinSchema = z.object({
  commit: commitSchema,
  files: z.array(
    z.object({
      name: z.string().regex(/^\w[\w.-]*$/),
      size: z.int().nonnegative(),
      /** A SHA-256, or Git's 40-digit blob id, which is all that the hub reports for a small file. */
      hash: z.string().regex(/^([0-9a-f]{64}|[0-9a-f]{40})$/),
    }),
  ),
});

/** One version of a model, down to the byte. */
export type Pin = z.infer<typeof pinSchema>;
export type PinnedFile = Pin['files'][number];

const requiredFiles = ['config.json', 'tokenizer.json'];
const optionalFiles = ['generation_config.json', 'chat_template.jinja', 'tokenizer_config.json'];
const wholeWeights = 'model.safetensors';
const shardIndex = 'model.safetensors.index.json';
const shardName = /^model[\w.-]*-\d+-of-(\d+)\.safetensors$/;

/** Picks what minuta reads from the names in a repository or folder, and refuses one that lacks a part. */
export function selectFiles(model: string, names: string[]): string[] {
  const shards = names.filter((name) => shardName.test(name)).sort();
  const isSharded = names.includes(shardIndex) && !names.includes(wholeWeights);
  const required = [...requiredFiles, isSharded ? shardIndex : wholeWeights];
  const missing = required.filter((name) => !names.includes(name));
  if (isSharded && shards.length < Number(shards[0]?.match(shardName)?.[1] ?? 1)) missing.push('some of its shards');
  if (missing.length > 0) throw new InputError(`The model ${model} cannot be used: it lacks ${missing.join(', ')}.`);
  return [...optionalFiles.filter((name) => names.includes(name)), ...required, ...(isSharded ? shards : [])];
}

export function totalSize(files: PinnedFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}
