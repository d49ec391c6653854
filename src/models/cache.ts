import type { Memory } from '../nn/attention.ts';
import { type Graph, op, type Tensor, type Value } from '../nn/graph.ts';
import { DATA_TYPES } from '../nn/onnx.ts';
import type { Feeds } from '../nn/runtime.ts';
import type { Precision } from './network.ts';
import { paddingMask } from './sequences.ts';

/** Beside int8 weights, keys and values are kept in fp16: it is as fast in half the memory, and far finer than the weights. */
const STORAGE = {
  int8: { type: 'float16', Numbers: Uint16Array },
  fp32: { type: 'float32', Numbers: Float32Array },
} as const;

type Numbers = Float32Array | Uint16Array;

export type CacheShape = { layers: number; heads: number; size: number; precision: Precision };

/** The inputs through which `KeyValueCache.feeds(name)` reaches a graph, a memory for each layer. */
export function cacheInputs(
  graph: Graph,
  name: string,
  { layers, precision }: CacheShape,
  { shared = false } = {},
): Memory[] {
  const bias = shared ? undefined : graph.input(`${name}.mask`);
  const read = (at: number): Tensor =>
    op('Cast', [graph.input(`${name}.${at}`, STORAGE[precision].type)], { to: DATA_TYPES.float32 });
  return Array.from({ length: layers }, (_, layer) => ({
    keys: read(2 * layer),
    values: read(2 * layer + 1),
    bias,
    shared,
  }));
}

/** The outputs that `KeyValueCache.append` and `put` take. */
export function cacheOutputs(memories: Memory[], { precision }: CacheShape): Record<string, Tensor> {
  const store = (x: Tensor): Tensor => op('Cast', [x], { to: DATA_TYPES[STORAGE[precision].type] });
  return Object.fromEntries(
    memories.flatMap(({ keys, values }) => [keys, values]).map((x, at) => [`added.${at}`, store(x)]),
  );
}

/** `count` tokens of a graph's outputs, starting at token `from` of their row `source`, go to token `to` of `row`. */
export type Move = { source: number; from: number; row: number; to: number; count: number };

/**
 * Keys and values of a batch of sequences, each layer's as [rows, heads, capacity, size].
 * The runtime reads them in place and returns only the new ones, since it copies whatever it returns.
 */
export class KeyValueCache {
  /** Tokens held by each row in use. */
  readonly lengths: number[];
  /** Added to the attention scores of each row's first tokens, in every layer and head. */
  readonly biases: (ArrayLike<number> | undefined)[] = [];
  private capacity = 0;
  private readonly buffers: Numbers[];

  constructor(
    private readonly shape: CacheShape,
    private readonly room: number,
    rows = room,
  ) {
    this.lengths = new Array(rows).fill(0);
    this.buffers = Array.from({ length: 2 * shape.layers }, () => new STORAGE[shape.precision].Numbers(0));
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
  append(outputs: Record<string, Value<Numbers>>, counts: readonly number[]): void {
    this.put(
      outputs,
      this.lengths.map((to, row) => ({ source: row, from: 0, row, to, count: counts[row]! })),
    );
  }

  put(outputs: Record<string, Value<Numbers>>, moves: readonly Move[]): void {
    const { heads, size } = this.shape;
    this.reserve(Math.max(...moves.map(({ to, count }) => to + count)));
    for (const [at, buffer] of this.buffers.entries()) {
      const { data, dims } = outputs[`added.${at}`]!;
      for (const { source, from, row, to, count } of moves) {
        for (let head = 0; head < heads; head++) {
          const start = ((source * heads + head) * dims[2]! + from) * size;
          buffer.set(data.subarray(start, start + count * size), this.offset(row, head) + to * size);
        }
      }
    }
    for (const { row, to, count } of moves) this.lengths[row] = Math.max(this.lengths[row]!, to + count);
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
  reserve(tokens: number): void {
    if (tokens <= this.capacity) return;
    const old = this.capacity * this.shape.size;
    this.capacity = this.capacity === 0 ? tokens : Math.max(tokens, this.capacity + 48);
    for (const [at, buffer] of this.buffers.entries()) {
      const grown = new STORAGE[this.shape.precision].Numbers(this.offset(this.room, 0));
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
