import { test } from 'vitest';
import { expectClose } from '../../test/tiny.ts';
import { seededRandom } from '../core/random.ts';
import { Graph } from './graph.ts';
import { createQuantizer, int8Product, weightBits } from './int8.ts';
import { matmul } from './ops.ts';
import { compile } from './runtime.ts';

const [INPUTS, OUTPUTS] = [128, 32];

async function products(bits, x, weight) {
  const floats = { data: weight, dims: [OUTPUTS, INPUTS] };
  const quantized = await (await createQuantizer(bits)).quantize(floats);
  const graph = new Graph();
  const input = graph.input('x');
  const stored = graph.constant({ data: quantized.weight, dims: [INPUTS, OUTPUTS] });
  const session = await compile(graph, {
    int8: int8Product(input, stored, graph.constant({ data: quantized.scale, dims: [OUTPUTS] })),
    exact: matmul(input, graph.constant(floats), { transposeB: true }),
  });
  return session.run({ x: { data: x, dims: [x.length / INPUTS, INPUTS] } });
}

test('a token with huge activations does not blur the others', async () => {
  const random = seededRandom(1);
  const x = Float32Array.from({ length: 2 * INPUTS }, (_, at) => (random() - 0.5) * (at < INPUTS ? 1 : 1e4));
  const { int8, exact } = await products(
    await weightBits(),
    x,
    Float32Array.from({ length: INPUTS * OUTPUTS }, () => random() - 0.5),
  );
  expectClose(int8.data.subarray(0, OUTPUTS), exact.data.subarray(0, OUTPUTS), 0.03);
  expectClose(int8.data.subarray(OUTPUTS), exact.data.subarray(OUTPUTS), 0.03);
});

test("the largest products do not saturate, at this CPU's bits or at the 7 that suit any", async () => {
  const weight = Float32Array.from({ length: INPUTS * OUTPUTS }, (_, at) => (at < 5 * INPUTS ? -1 : 1));
  for (const bits of [await weightBits(), 7]) {
    const { int8, exact } = await products(bits, new Float32Array(3 * INPUTS).fill(1), weight);
    expectClose(int8.data, exact.data);
  }
});
