import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ModelError } from '../core/errors.ts';
import type { ModelFiles } from './hub/resolve.ts';
import { readModelJson } from './json.ts';
import { openSafetensors, type StoredTensor } from './safetensors.ts';

const indexSchema = z.object({ weight_map: z.record(z.string(), z.string()) });

/** A model's files, with its weights found by the names that transformers gives them. */
export class Checkpoint {
  private readonly tensors: Map<string, StoredTensor>;

  constructor(readonly files: ModelFiles) {
    const index = this.path('model.safetensors.index.json');
    const shards = existsSync(index)
      ? new Set(Object.values(readModelJson(index, indexSchema).weight_map))
      : ['model.safetensors'];
    this.tensors = new Map([...shards].flatMap((shard) => [...openSafetensors(this.path(shard)).tensors]));
  }

  path(file: string): string {
    return join(this.files.directory, file);
  }

  config<T>(schema: z.ZodType<T>): T {
    return readModelJson(this.path('config.json'), schema);
  }

  find(name: string): StoredTensor | undefined {
    // A checkpoint saved without its head, as bart-base was, has no "model." in its names.
    return this.tensors.get(name) ?? this.tensors.get(name.replace(/^model\./, ''));
  }

  tensor(name: string): StoredTensor {
    const tensor = this.find(name);
    if (!tensor) throw new ModelError(`${this.files.name} has no weight called ${name}.`);
    return tensor;
  }

  /** Tied weights are stored once, under any one of their names. */
  tied(...modules: string[]): string {
    return modules.find((module) => this.find(`${module}.weight`)) ?? modules[0]!;
  }
}
