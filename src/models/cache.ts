import type { Memory } from '../nn/attention.ts';
import type { Graph, Tensor } from '../nn/graph.ts';
import type { Feeds } from '../nn/runtime.ts';
import type { Floats } from './safetensors.ts';
import { paddingMask } from './sequences.ts';

export type CacheShape = { layers: number; heads: number; size: number };

/** The inputs through which `KeyValueCache.feeds(name)` reaches a graph, a memory for each layer. */
export function cacheInputs(
  graph: Graph,
  name: string,
  layers: number,
  { shared = false, masked = true } = {},
): Memory[] {
  const bias = masked ? graph.input(`${name}.mask`) : undefined;
  return Array.from({ length: layers }, (_, layer) => ({
    keys: graph.input(`${name}.${2 * layer}`),
    values: graph.input(`${name}.${2 * layer + 1}`),
    bias,
    shared,
  }));
}

/** The outputs that `KeyValueCache.append` takes. */
export function cacheOutputs(memories: Memory[]): Record<string, Tensor> {
  return Object.fromEntries(memories.flatMap(({ keys, values }) => [keys, values]).map((x, at) => [`added.${at}`, x]));
}

/**
 * Keys and values of a batch of sequences, each layer's as [rows, heads, capacity, size].
 * The runtime reads them in place and returns only the new ones, since it copies whatever it returns.
 */
export class KeyValueCache {
  /** Tokens held by each row in use. */
  lengths: number[];
  /** Added to the attention scores of each row's first tokens, in every layer and head. */
  readonly biases: (ArrayLike<number> | undefined)[] = [];
  private capacity = 0;
  private readonly buffers: Float32Array[];

  constructor(
    private readonly shape: CacheShape,
    private readonly room: number,
    rows = room,
  ) {
    this.lengths = new Array(rows).fill(0);
    this.buffers = Array.from({ length: 2 * shape.layers }, () => new Float32Array(0));
  }

  feeds(name: string): Feeds {
    const dims = [this.lengths.length, this.shape.heads, this.capacity, this.shape.size];
    const used = this.offset(this.lengths.length, 0);
    const arrays = this.buffers.map((buffer, at) => [`${name}.${at}`, { data: buffer.subarray(0, used), dims }]);
    const mask = paddingMask({ lengths: this.lengths, tokens: this.capacity });
    for (const row of this.lengths.keys()) mask.data.set(this.biases[row] ?? [], row * this.capacity);
    return { ...Object.fromEntries(arrays), [`${name}.mask`]: mask };
  }

  /** Adds the first `counts[row]` of each row's new tokens; the rest are padding. */
  append(outputs: Record<string, Floats>, counts: readonly number[]): void {
    const { heads, size } = this.shape;
    this.reserve(Math.max(...this.lengths.map((length, row) => length + counts[row]!)));
    for (const [at, buffer] of this.buffers.entries()) {
      const { data, dims } = outputs[`added.${at}`]!;
      for (const [row, length] of this.lengths.entries()) {
        for (let head = 0; head < heads; head++) {
          const start = (row * heads + head) * dims[2]! * size;
          buffer.set(data.subarray(start, start + counts[row]! * size), this.offset(row, head) + length * size);
        }
      }
    }
    this.lengths = this.lengths.map((length, row) => length + counts[row]!);
  }

  /** Makes `row` a copy of a row of `source`, which may be this cache. */
  copyRow(row: number, source: KeyValueCache, sourceRow: number): void {
    const length = source.lengths[sourceRow]!;
    this.reserve(length);
    for (const [at, buffer] of this.buffers.entries()) {
      for (let head = 0; head < this.shape.heads; head++) {
        const start = source.offset(sourceRow, head);
        buffer.set(source.buffers[at]!.subarray(start, start + length * this.shape.size), this.offset(row, head));
      }
    }
    this.lengths[row] = length;
    this.biases[row] = source.biases[sourceRow];
  }

  /** The last row takes the place of the one removed, so the rows in use stay together. */
  removeRow(row: number): void {
    if (row < this.lengths.length - 1) this.copyRow(row, this, this.lengths.length - 1);
    this.lengths.pop();
  }

  /** Attention reads the whole capacity, so it grows in small steps. */
  private reserve(tokens: number): void {
    if (tokens <= this.capacity) return;
    const old = this.capacity * this.shape.size;
    this.capacity = this.capacity === 0 ? tokens : Math.max(tokens, this.capacity + 48);
    for (const [at, buffer] of this.buffers.entries()) {
      const grown = new Float32Array(this.offset(this.room, 0));
      for (let run = 0; run < this.lengths.length * this.shape.heads; run++) {
        grown.set(buffer.subarray(run * old, (run + 1) * old), run * this.capacity * this.shape.size);
      }
      this.buffers[at] = grown;
    }
  }

  private offset(row: number, head: number): number {
    return (row * this.shape.heads + head) * this.capacity * this.shape.size;
  }
}
