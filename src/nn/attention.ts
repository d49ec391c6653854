import { op, type Tensor } from './graph.ts';
import { add, matmul, shift, softmax } from './ops.ts';
import { concat, joinSizes, reshape, shapeOf, sizeOf, split, transpose } from './shapes.ts';

/** Added to a score, it leaves no weight. It is finite so that a row of padding gives no NaN. */
export const MASKED = -1e9;

/** Something to attend to. */
export type Memory = {
  /** [rows, heads, length, size]. With grouped queries there are fewer heads here than in the query. */
  keys: Tensor;
  values: Tensor;
  /** Added to the scores: [rows, 1, 1, length], or a causal mask. */
  bias?: Tensor;
  /** Each row serves a run of query rows without being copied: a common prompt, or an input and its beams. */
  shared?: boolean;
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
export function attend(query: Tensor, memories: Memory[], size: number): { output: Tensor; weights: Tensor } {
  const q = reshape(query, [sizeOf(query, 0), sizeOf(memories[0]!.keys, 1), -1, size]);
  const scores = memories.map((memory) =>
    against(memory, q, (x) => {
      const score = matmul(x, memory.keys, { transposeB: true, scale: size ** -0.5 });
      return memory.bias ? shift(score, memory.bias) : score;
    }),
  );
  const weights = softmax(concat(scores));
  const mixed = split(weights, scores)
    .map((part, index) => against(memories[index]!, part, (x) => matmul(x, memories[index]!.values)))
    .reduce(add);
  const byToken = transpose(reshape(mixed, [shapeOf(query)]), [0, 2, 1, 3]);
  return { output: reshape(byToken, [op('Mul', [sizeOf(query, 0), sizeOf(query, 2)]), -1]), weights };
}

/** Applies `product` to x: [rows, heads, queries, n]. Rows that share a memory are stacked as more queries of one row. */
function against(memory: Memory, x: Tensor, product: (x: Tensor) => Tensor): Tensor {
  if (!memory.shared) return product(x);
  const [owners, heads, queries] = [sizeOf(memory.keys, 0), sizeOf(x, 1), sizeOf(x, 2)];
  const run = op('Div', [sizeOf(x, 0), owners]);
  const stacked = transpose(reshape(x, [owners, run, shapeOf(x, 1)]), [0, 2, 1, 3, 4]);
  const y = product(reshape(stacked, [owners, heads, op('Mul', [run, queries]), sizeOf(x, 3)]));
  const apart = transpose(reshape(y, [owners, heads, run, queries, sizeOf(y, 3)]), [0, 2, 1, 3, 4]);
  return reshape(apart, [shapeOf(x, 0, 3), sizeOf(y, 3)]);
}
