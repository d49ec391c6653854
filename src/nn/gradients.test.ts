import { expect, test } from 'vitest';
import { expectClose, finiteDifferences } from '../../test/tiny.ts';
import { seededRandom } from '../core/random.ts';
import { attend, causalMask } from './attention.ts';
import { gradients } from './gradients.ts';
import { elementCount, Graph, op } from './graph.ts';
import {
  add,
  crossEntropy,
  gelu,
  layerNorm,
  matmul,
  multiply,
  rmsNorm,
  rotate,
  scale,
  shift,
  silu,
  softmax,
  sum,
} from './ops.ts';
import { compile } from './runtime.ts';
import { concat, pickRows, reshape, split, transpose } from './shapes.ts';

const random = seededRandom(7);
const noise = (dims) => ({ dims, data: Float32Array.from({ length: elementCount(dims) }, () => 2 * random() - 1) });
const fixed = (x, ...dims) => x.graph.constant(noise(dims));
const shapes = (text) => text.split(' ').map((shape) => shape.split('x').map(Number));

test.each([
  ['add', '2x3 2x3', add],
  ['multiply', '2x3 2x3', multiply],
  ['shift', '2x3', (x) => shift(x, fixed(x, 3))],
  ['scale', '2x3', (x) => scale(x, fixed(x, 3))],
  ['sum', '2x3', sum],
  ['matmul', '2x3x4 2x4x2', (a, b) => matmul(a, b, { scale: 0.5 })],
  ['matmul, transposed', '3x4 2x4', (a, b) => matmul(a, b, { transposeB: true })],
  ['softmax', '2x5', softmax],
  ['gelu', '2x5', gelu],
  ['silu', '2x5', silu],
  ['layerNorm', '2x5', (x) => layerNorm(x, fixed(x, 5), fixed(x, 5), 1e-5)],
  ['rmsNorm', '2x5', (x) => rmsNorm(x, fixed(x, 5), 1e-6)],
  ['rotate', '2x2x3x4', (x) => rotate(x, fixed(x, 2, 3, 2), fixed(x, 2, 3, 2))],
  ['crossEntropy', '3x5', (x) => crossEntropy(x, x.graph.integers([4, 0, 2]), fixed(x, 3))],
  ['reshape', '2x6', (x) => reshape(x, [3, -1])],
  ['transpose', '2x3x4', (x) => transpose(x, [1, 2, 0])],
  ['concat', '2x3 2x1', (a, b) => concat([a, b])],
  ['split', '2x5', (x) => split(x, [fixed(x, 2, 2), fixed(x, 2, 3)])[1]],
  ['pickRows', '4x3', (x) => pickRows(x, x.graph.integers([3, 1, 3]))],
  [
    'attention with grouped queries, a shared memory and a causal one',
    '2x4x3x2 1x2x5x2 1x2x5x2 2x2x3x2 2x2x3x2',
    (query, sharedKeys, sharedValues, keys, values) => {
      const layout = { batch: query.graph.integers([2, 3]), heads: 4, keyHeads: 2, size: 2 };
      const own = { keys, values, bias: causalMask(layout.batch, 2) };
      return attend(query, [{ keys: sharedKeys, values: sharedValues, shared: true }, own], layout).output;
    },
  ],
])('the gradient of %s equals finite differences', async (_, dims, operation) => {
  const graph = new Graph();
  const feeds = Object.fromEntries(shapes(dims).map((shape, at) => [`x${at}`, noise(shape)]));
  const inputs = Object.keys(feeds).map((name) => graph.input(name));
  const y = operation(...inputs);
  // A plain sum would hide a rule that puts the right numbers in the wrong places.
  const { dims: shape } = (await (await compile(graph, { y })).run(feeds)).y;
  const objective = sum(multiply(y, graph.constant(noise(shape))));
  const slopes = gradients(objective, inputs).map((slope, at) => [`dx${at}`, slope]);
  const session = await compile(graph, { objective, ...Object.fromEntries(slopes) });
  const outputs = await session.run(feeds);
  for (const [name, { data }] of Object.entries(feeds)) {
    const measure = async () => (await session.run(feeds)).objective.data[0];
    expectClose(outputs[`d${name}`].data, await finiteDifferences(data, measure), 5e-3);
  }
});

test('an operator with no rule is refused rather than given a zero gradient', () => {
  const x = new Graph().input('x');
  expect(() => gradients(sum(add(x, op('Exp', [x]))), [x])).toThrow('no rule');
});
