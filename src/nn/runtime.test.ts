import { expect, test } from 'vitest';
import { ModelError } from '../core/errors.ts';
import { Graph, op } from './graph.ts';
import { DATA_TYPES } from './onnx.ts';
import { compile } from './runtime.ts';

test('an operation that is asked for twice is computed once', async () => {
  const graph = new Graph();
  const doubled = () => op('Mul', [graph.input('x'), graph.scalar(2)]);
  const y = op('Add', [op('Add', [doubled(), doubled()]), op('Mul', [graph.input('x'), graph.scalar(3)])]);
  expect(graph.nodes.filter(({ type }) => type === 'Mul')).toHaveLength(2);
  const session = await compile(graph, { y }, { device: 'cpu' });
  expect([...(await session.run({ x: { data: Float32Array.of(1, 10), dims: [2] } })).y.data]).toEqual([7, 70]);
});

test('a device that this system lacks is refused, with the way out', async () => {
  const graph = new Graph();
  const compiling = compile(
    graph,
    { y: graph.input('x') },
    { device: process.platform === 'win32' ? 'coreml' : 'dml' },
  );
  await expect(compiling).rejects.toThrow(ModelError);
  await expect(compiling).rejects.toThrow('Leave out --device');
});

test('fp16 goes in and comes out as its bits', async () => {
  const graph = new Graph();
  const floats = op('Cast', [graph.input('x', 'float16')], { to: DATA_TYPES.float32 });
  const session = await compile(graph, {
    floats,
    negated: op('Cast', [op('Neg', [floats])], { to: DATA_TYPES.float16 }),
  });
  const outputs = await session.run({ x: { data: Uint16Array.of(0, 0x3800, 0xc000).subarray(1), dims: [2] } });
  expect(outputs.floats.data).toEqual(Float32Array.of(0.5, -2));
  expect(outputs.negated.data).toEqual(Uint16Array.of(0xb800, 0x4000));
});
