import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../core/digest.ts';

import { writeAtomically } from '../core/files.ts';
import type { Task } from '../core/progress.ts';
import { elementCount, Graph, type StoredWeight } from '../nn/graph.ts';
import { createQuantizer, type Quantizer, type WeightBits } from '../nn/int8.ts';
import { bytesOf } from '../nn/onnx.ts';
import { add, matmul } from '../nn/ops.ts';
import { compile } from '../nn/runtime.ts';
import { type Adapter, type Lora, loraNames } from './adapter.ts';
import type { Checkpoint } from './checkpoint.ts';
import { ensureDiskSpace } from './hub/disk.ts';
import type { Floats } from './safetensors.ts';

/** Raise this when the bytes written for a weight change. */
const LAYOUT_VERSION = 1;

/** A gradient passes back through the transposed weight, which needs scales of its own. */
export type Direction = 'forward' | 'backward';

type Job = { name: string; lora: Lora | undefined; weight: StoredWeight; scale?: StoredWeight; direction?: Direction };

/**
 * A checkpoint's weights as the runtime reads them: adapter merged, quantised, a file each.
 * A file's name is a hash of all that decides its bytes, so a cache copied from another version, adapter or
 * kind of CPU is never misread, and an interrupted preparation goes on where it stopped.
 */
export class PreparedWeights {
  readonly directory: string;
  private readonly jobs = new Map<string, Job>();

  constructor(
    private readonly checkpoint: Checkpoint,
    private readonly bits: WeightBits,
    private readonly adapter?: Adapter,
  ) {
    this.directory = checkpoint.files.preparedDirectory;
  }

  float(name: string): StoredWeight {
    const lora = this.adapterOf(name);
    const weight = this.stored(name, 'float32', this.checkpoint.tensor(name).dims, 'f32');
    this.jobs.set(weight.file, { name, lora, weight });
    return weight;
  }

  int8(name: string, direction: Direction = 'forward'): { weight: StoredWeight; scale: StoredWeight } {
    const { dims } = this.checkpoint.tensor(name);
    const [shape, form] = direction === 'forward' ? [dims.toReversed(), `i${this.bits}`] : [dims, `i${this.bits}-back`];
    const weight = this.stored(name, 'int8', shape, form);
    const scale = this.stored(name, 'float32', shape.slice(1), `${form}-scale`);
    this.jobs.set(weight.file, { name, lora: this.adapterOf(name), weight, scale, direction });
    return { weight, scale };
  }

  /** Writes those of the weights asked for so far that are not on disk yet. */
  async write({ signal, onProgress }: Task = {}): Promise<void> {
    const missing = [...this.jobs.values()].filter(
      ({ weight, scale }) => !this.has(weight) || (scale && !this.has(scale)),
    );
    if (missing.length === 0) return;
    const total = missing.reduce((bytes, { weight }) => bytes + byteLength(weight), 0);
    mkdirSync(this.directory, { recursive: true });
    await ensureDiskSpace(this.directory, total);
    const quantizer = await createQuantizer(this.bits);
    try {
      let done = 0;
      for (const job of missing) {
        signal?.throwIfAborted();
        onProgress?.({ stage: `Preparing ${this.checkpoint.files.name} (first use only)`, done, total, unit: 'bytes' });
        await this.run(job, quantizer);
        done += byteLength(job.weight);
      }
    } finally {
      await quantizer.release();
    }
  }

  private async run({ name, lora, weight, scale, direction }: Job, quantizer: Quantizer): Promise<void> {
    const save = ({ file }: StoredWeight, data: ArrayBufferView): Promise<void> =>
      writeAtomically(join(this.directory, file), bytesOf(data));
    const { dims, read } = this.checkpoint.tensor(name);
    const base = { dims, data: read() };
    const merged = lora ? await merge(base, lora, moduleOf(name)) : base;
    if (!scale) return save(weight, merged.data);
    const quantized = await quantizer.quantize(merged, direction === 'backward');
    await Promise.all([save(weight, quantized.weight), save(scale, quantized.scale)]);
  }

  private adapterOf(name: string): Adapter | undefined {
    return this.adapter?.values.has(loraNames(moduleOf(name))[0]) ? this.adapter : undefined;
  }

  private stored(name: string, type: StoredWeight['type'], dims: readonly number[], form: string): StoredWeight {
    const key = [LAYOUT_VERSION, this.checkpoint.files.fingerprint, this.adapterOf(name)?.fingerprint, name].join('\n');
    return { file: `${digest(key).slice(0, 24)}.${form}`, type, dims };
  }

  private has(weight: StoredWeight): boolean {
    return statSync(join(this.directory, weight.file), { throwIfNoEntry: false })?.size === byteLength(weight);
  }
}

const moduleOf = (name: string): string => name.replace(/\.weight$/, '');
const byteLength = ({ type, dims }: StoredWeight): number => elementCount(dims) * (type === 'int8' ? 1 : 4);

async function merge(base: Floats, { values, alpha, rank }: Lora, module: string): Promise<Floats> {
  const [a, b] = loraNames(module).map((name) => values.get(name)!);
  const graph = new Graph();
  const change = matmul(graph.input('b'), graph.input('a'), { scale: alpha / rank });
  const session = await compile(graph, { merged: add(graph.input('base'), change) });
  const { merged } = await session.run({ base, a: a!, b: b! });
  await session.release();
  return merged!;
}
