import { expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { Graph, op } from './graph.ts';
import { compile } from './runtime.ts';

test('an operation that is asked for twice is computed once', async () => {
  const graph = new Graph();
  const doubled = () => op('Mul', [graph.input('x'), graph.scalar(2)]);
  const y = op('Add', [op('Add', [doubled(), doubled()]), op('Mul', [graph.input('x'), graph.scalar(3)])]);
  expect(graph.nodes.filter(({ type }) => type === 'Mul')).toHaveLength(2);
  const session = await compile(graph, { y }, { device: 'cpu' });
  expect([...(await session.run({ x: { data: Float32Array.of(1, 10), dims: [2] } })).y.data]).toEqual([7, 70]);
});

test('a device that the runtime lacks is refused with those that it has', async () => {
  const graph = new Graph();
  const compiling = compile(graph, { y: graph.input('x') }, { device: 'abacus' });
  await expect(compiling).rejects.toThrow(InputError);
  await expect(compiling).rejects.toThrow(/"abacus".*cpu/);
});
