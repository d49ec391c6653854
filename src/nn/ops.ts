import { multiOp, op, type Tensor, withGradient } from './graph.ts';
import { joinSizes, reshape, shapeOf, sizeOf } from './shapes.ts';

/** Of two tensors with one shape. */
export function add(a: Tensor, b: Tensor): Tensor {
  return withGradient(op('Add', [a, b]), [a, (dy) => dy], [b, (dy) => dy]);
}

/** Of two tensors with one shape. */
export function multiply(a: Tensor, b: Tensor): Tensor {
  return withGradient(op('Mul', [a, b]), [a, (dy) => op('Mul', [dy, b])], [b, (dy) => op('Mul', [dy, a])]);
}

/** Adds a frozen bias or mask, which is broadcast to the shape of `x`. */
export function shift(x: Tensor, bias: Tensor): Tensor {
  return withGradient(op('Add', [x, bias]), [x, (dy) => dy]);
}

/** Multiplies by a frozen factor, which is broadcast to the shape of `x`. */
export function scale(x: Tensor, factor: Tensor): Tensor {
  return withGradient(op('Mul', [x, factor]), [x, (dy) => op('Mul', [dy, factor])]);
}

export function sum(x: Tensor): Tensor {
  return withGradient(op('ReduceSum', [x], { keepdims: 0 }), [x, (dy) => op('Expand', [dy, shapeOf(x)])]);
}

type Product = { transposeB?: boolean; scale?: number };

/** `scale * a @ b`, over leading axes that both share. */
export function matmul(a: Tensor, b: Tensor, { transposeB = false, scale = 1 }: Product = {}): Tensor {
  const product = (left: Tensor, transA: boolean, right: Tensor, transB: boolean): Tensor =>
    op('com.microsoft:FusedMatMul', [left, right], { transA: +transA, transB: +transB, alpha: { float: scale } });
  return withGradient(
    product(a, false, b, transposeB),
    [a, (dy) => product(dy, false, b, !transposeB)],
    [b, (dy) => (transposeB ? product(dy, true, a, false) : product(a, true, dy, false))],
  );
}

/** Over the last axis. */
export function softmax(x: Tensor): Tensor {
  const y = op('Softmax', [x]);
  return withGradient(y, [x, (dy) => times(y, minus(dy, reduceLast('ReduceSum', times(dy, y))))]);
}

export function gelu(x: Tensor): Tensor {
  const scaled = (value: Tensor, factor: number): Tensor => times(value, x.graph.scalar(factor));
  const backward = (dy: Tensor): Tensor => {
    const cumulative = scaled(op('Add', [op('Erf', [scaled(x, Math.SQRT1_2)]), x.graph.scalar(1)]), 0.5);
    const density = scaled(op('Exp', [scaled(times(x, x), -0.5)]), 1 / Math.sqrt(2 * Math.PI));
    return times(dy, op('Add', [cumulative, times(x, density)]));
  };
  return withGradient(op('Gelu', [x]), [x, backward]);
}

export function silu(x: Tensor): Tensor {
  // QuickGelu is x * sigmoid(alpha * x), in one pass.
  const y = op('com.microsoft:QuickGelu', [x], { alpha: { float: 1 } });
  const backward = (dy: Tensor): Tensor =>
    times(dy, op('Add', [y, times(op('Sigmoid', [x]), minus(x.graph.scalar(1), y))]));
  return withGradient(y, [x, backward]);
}

export function layerNorm(x: Tensor, weight: Tensor, bias: Tensor, epsilon: number): Tensor {
  const centre = (value: Tensor): Tensor => minus(value, reduceLast('ReduceMean', value));
  const y = op('LayerNormalization', [x, weight, bias], { epsilon: { float: epsilon } });
  return withGradient(y, [x, (dy) => centre(rmsNormBackward(centre(x), times(dy, weight), epsilon))]);
}

export function rmsNorm(x: Tensor, weight: Tensor, epsilon: number): Tensor {
  const y = op('RMSNormalization', [x, weight], { epsilon: { float: epsilon } });
  return withGradient(y, [x, (dy) => rmsNormBackward(x, times(dy, weight), epsilon)]);
}

function rmsNormBackward(x: Tensor, dy: Tensor, epsilon: number): Tensor {
  const meanSquare = op('Add', [reduceLast('ReduceMean', times(x, x)), x.graph.scalar(epsilon)]);
  const along = op('Div', [reduceLast('ReduceMean', times(dy, x)), meanSquare]);
  return op('Div', [minus(dy, times(x, along)), op('Sqrt', [meanSquare])]);
}

/** Rotary positions. x: [rows, heads, tokens, size]; cos and sin: [rows, tokens, size / 2]. */
export function rotate(x: Tensor, cos: Tensor, sin: Tensor): Tensor {
  const backward = (dy: Tensor): Tensor => op('RotaryEmbedding', [dy, cos, op('Neg', [sin])]);
  return withGradient(op('RotaryEmbedding', [x, cos, sin]), [x, backward]);
}

/** The weighted sum of the rows' losses. logits: [n, vocabulary]; labels and weights: [n]. */
export function crossEntropy(logits: Tensor, labels: Tensor, weights: Tensor): Tensor {
  const [losses, logProbabilities] = multiOp('SoftmaxCrossEntropyLoss', [logits, labels], { reduction: 'none' }, 2);
  const loss = op('ReduceSum', [times(losses!, weights)], { keepdims: 0 });
  const backward = (dy: Tensor): Tensor => {
    const minusOnes = op('Expand', [logits.graph.scalar(-1), joinSizes(logits, [sizeOf(labels, 0), 1])]);
    const operands = [op('Exp', [logProbabilities!]), reshape(labels, [-1, 1]), minusOnes];
    return times(op('ScatterElements', operands, { axis: 1, reduction: 'add' }), times(reshape(weights, [-1, 1]), dy));
  };
  return withGradient(loss, [logits, backward]);
}

/** Keeps the reduced axis, so that the result broadcasts back. It has no gradient. */
export function reduceLast(type: 'ReduceSum' | 'ReduceMean' | 'ReduceMax', x: Tensor): Tensor {
  return op(type, [x, x.graph.integers([-1])]);
}

const times = (a: Tensor, b: Tensor): Tensor => op('Mul', [a, b]);
const minus = (a: Tensor, b: Tensor): Tensor => op('Sub', [a, b]);
