import { multiOp, op, type Tensor, withGradient } from './graph.ts';

/** Sizes known now, or a vector of sizes known when the graph runs. */
export type Sizes = number | Tensor;

/** The sizes of the axes from `start` up to `end`, or of all axes. No gradient flows through a shape. */
export function shapeOf(x: Tensor, start = 0, end?: number): Tensor {
  return withGradient(op('Shape', [x], end === undefined ? { start } : { start, end }));
}

export function sizeOf(x: Tensor, axis: number): Tensor {
  return shapeOf(x, axis, axis === -1 ? undefined : axis + 1);
}

export function joinSizes(like: Tensor, sizes: readonly Sizes[]): Tensor {
  const parts = sizes.map((size) => (typeof size === 'number' ? like.graph.integers([size]) : size));
  return op('Concat', parts, { axis: 0 });
}

export function reshape(x: Tensor, sizes: readonly Sizes[]): Tensor {
  // Without allowzero, the 0 of an empty cache would mean "keep this axis".
  const to = (from: Tensor, shape: Tensor): Tensor => op('Reshape', [from, shape], { allowzero: 1 });
  return withGradient(to(x, joinSizes(x, sizes)), [x, (dy) => to(dy, shapeOf(x))]);
}

export function transpose(x: Tensor, perm: readonly number[]): Tensor {
  const inverse = perm.map((_, axis) => perm.indexOf(axis));
  return withGradient(op('Transpose', [x], { perm }), [x, (dy) => op('Transpose', [dy], { perm: inverse })]);
}

/** Joins along the last axis. */
export function concat(parts: Tensor[]): Tensor {
  if (parts.length === 1) return parts[0]!;
  const rules = parts.map((part, index): [Tensor, (dy: Tensor) => Tensor] => [part, (dy) => split(dy, parts)[index]!]);
  return withGradient(op('Concat', parts, { axis: -1 }), ...rules);
}

/** Cuts the last axis into parts as wide as those of `like`. */
export function split(x: Tensor, like: Tensor[]): Tensor[] {
  if (like.length === 1) return [x];
  const widths = like.map((part) => sizeOf(part, -1));
  const parts = multiOp('Split', [x, joinSizes(x, widths)], { axis: -1 }, like.length);
  return parts.map((part, index) =>
    withGradient(part, [x, (dy) => concat(parts.map((other, at) => (at === index ? dy : zerosLike(other))))]),
  );
}

/** x: [n, width]; indexes: [k]. Returns [k, width]. */
export function pickRows(x: Tensor, indexes: Tensor): Tensor {
  const scatter = (dy: Tensor): Tensor =>
    op('ScatterND', [zerosLike(x), reshape(indexes, [-1, 1]), dy], { reduction: 'add' });
  return withGradient(op('Gather', [x, indexes]), [x, scatter]);
}

/** x: [n, width]; indexes: [k]. Returns [n, k]. */
export function pickColumns(x: Tensor, indexes: Tensor): Tensor {
  const scatter = (dy: Tensor): Tensor =>
    op('ScatterElements', [zerosLike(x), op('Expand', [indexes, shapeOf(dy)]), dy], { axis: 1, reduction: 'add' });
  return withGradient(op('Gather', [x, indexes], { axis: 1 }), [x, scatter]);
}

function zerosLike(x: Tensor): Tensor {
  return op('ConstantOfShape', [shapeOf(x)]);
}
