import { MASKED } from '../nn/attention.ts';
import { type Graph, integers, type Tensor } from '../nn/graph.ts';
import type { Feeds } from '../nn/runtime.ts';
import type { Floats } from './safetensors.ts';

/** A model's input. embeddings: [rows, tokens, width]; positions: [rows, tokens]. */
export type Sequence = { embeddings: Tensor; positions: Tensor };

export function sequenceInput(graph: Graph, name: string): Sequence {
  return { embeddings: graph.input(`${name}.embeddings`), positions: graph.input(`${name}.positions`, 'int64') };
}

export type Padded = {
  /** For the `sequenceInput` of the same name. */
  feeds: Feeds;
  lengths: number[];
  /** The length to which every row is padded, on the right. */
  tokens: number;
};

/** Batches rows of embeddings. `starts` gives each row's first position; the default is 0. */
export function padSequences(name: string, rows: Float32Array[], width: number, starts?: readonly number[]): Padded {
  const lengths = rows.map((row) => row.length / width);
  const tokens = Math.max(...lengths);
  const data = new Float32Array(rows.length * tokens * width);
  for (const [index, row] of rows.entries()) data.set(row, index * tokens * width);
  const positions = rows.flatMap((_, index) => Array.from({ length: tokens }, (_, at) => (starts?.[index] ?? 0) + at));
  const feeds = {
    [`${name}.embeddings`]: { data, dims: [rows.length, tokens, width] },
    [`${name}.positions`]: integers(positions, [rows.length, tokens]),
  };
  return { feeds, lengths, tokens };
}

/** An attention bias that hides what lies beyond each row's length: [rows, 1, 1, tokens]. */
export function paddingMask({ lengths, tokens }: Pick<Padded, 'lengths' | 'tokens'>): Floats {
  const data = new Float32Array(lengths.length * tokens);
  for (const [row, length] of lengths.entries()) data.fill(MASKED, row * tokens + length, (row + 1) * tokens);
  return { data, dims: [lengths.length, 1, 1, tokens] };
}

/** Where the last `count(row)` real tokens of each row lie in hidden states of shape [rows * tokens, width]. */
export function lastTokens({ lengths, tokens }: Padded, count: (row: number) => number): Feeds[string] {
  const places = lengths.flatMap((length, row) =>
    Array.from({ length: count(row) }, (_, at) => row * tokens + length - count(row) + at),
  );
  return integers(places);
}

export function joinEmbeddings(parts: readonly Float32Array[]): Float32Array {
  const joined = new Float32Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}
