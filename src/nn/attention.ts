import { op, type Tensor } from './graph.ts';
import { add, matmul, shift, softmax } from './ops.ts';
import { concat, joinSizes, reshape, split, transpose } from './shapes.ts';

/** Added to a score, it leaves no weight. It is finite so that a row of padding gives no NaN. */
export const MASKED = -1e9;

/** Something to attend to. */
export type Memory = {
  /** [rows, key heads, length, size]. */
  keys: Tensor;
  values: Tensor;
  /** Added to the scores: [rows, 1, 1, length], or a causal mask. */
  bias?: Tensor;
  /** Also added, but with the scores' own shape and a gradient: DeBERTa's terms for distance. */
  learnt?: Tensor;
  /** It has one row, which serves every row of the query without being copied: a common prompt. */
  shared?: boolean;
};

/** What all the layers of a stack have in common. Shapes that are worked out from it are worked out once. */
export type Layout = {
  /** The sizes [rows, tokens] of the queries. */
  batch: Tensor;
  heads: number;
  /** With grouped queries, fewer than `heads`. */
  keyHeads?: number;
  size: number;
};

/** [rows * tokens, heads * size] to [rows, heads, tokens, size]. `batch` holds the sizes [rows, tokens]. */
export function splitHeads(x: Tensor, batch: Tensor, heads: number): Tensor {
  return transpose(reshape(x, [batch, heads, -1]), [0, 2, 1, 3]);
}

/** Lets each token see those up to itself. [groups * tokens, tokens], for `groups` query heads to a key head. */
export function causalMask(batch: Tensor, groups = 1): Tensor {
  const { graph } = batch;
  const tokens = op('Gather', [batch, graph.integers([1])]);
  const square = op('Expand', [graph.scalar(MASKED), joinSizes(batch, [tokens, tokens])]);
  const above = op('Trilu', [square, graph.constant({ data: BigInt64Array.of(1n), dims: [] })]);
  return op('Tile', [above, graph.integers([groups, 1])]);
}

/**
 * One softmax over several memories, so that a cache is read where it lies instead of being joined to the new keys.
 * query: [rows, heads, tokens, size]. Returns the output, [rows * tokens, heads * size], and the weights after the softmax.
 */
export function attend(query: Tensor, memories: Memory[], layout: Layout): { output: Tensor; weights: Tensor } {
  const { batch, heads, keyHeads = heads, size } = layout;
  const rows = op('Gather', [batch, batch.graph.integers([0])]);
  const regroup = (x: Tensor, count: number): Tensor => (keyHeads === heads ? x : reshape(x, [rows, count, -1, size]));
  const q = regroup(query, keyHeads);
  const scores = memories.map((memory) =>
    against(memory, q, layout, (x) => {
      const product = matmul(x, memory.keys, { transposeB: true, scale: size ** -0.5 });
      const score = memory.learnt ? add(product, memory.learnt) : product;
      return memory.bias ? shift(score, memory.bias) : score;
    }),
  );
  const weights = softmax(concat(scores));
  const mixed = split(weights, scores)
    .map((part, index) => against(memories[index]!, part, layout, (x) => matmul(x, memories[index]!.values)))
    .reduce(add);
  return { output: reshape(transpose(regroup(mixed, heads), [0, 2, 1, 3]), [-1, heads * size]), weights };
}

/** Applies `product` to x: [rows, key heads, queries, n]. For a shared memory, the rows are stacked as more queries of one. */
function against(memory: Memory, x: Tensor, layout: Layout, product: (x: Tensor) => Tensor): Tensor {
  if (!memory.shared) return product(x);
  const { batch, heads, keyHeads = heads } = layout;
  const rowsAndQueries = op('Mul', [batch, batch.graph.integers([1, heads / keyHeads])]);
  const y = product(reshape(transpose(x, [1, 0, 2, 3]), [1, keyHeads, op('ReduceProd', [rowsAndQueries]), -1]));
  return transpose(reshape(y, [keyHeads, rowsAndQueries, -1]), [1, 0, 2, 3]);
}
