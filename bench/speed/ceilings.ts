import { Graph, op } from '../../src/nn/graph.ts';
import { compile } from '../../src/nn/runtime.ts';

const SIZE = 2048;
const TRIES = 12;

export type Ceilings = { int8OperationsASecond: number; fp32OperationsASecond: number; bytesASecond: number };

/** The best that this CPU gives the runtime: on many rows against one matrix, and on one row against more than any cache holds. */
export async function ceilings(threads: number): Promise<Ceilings> {
  const products = (rows: number): number => 2 * rows * SIZE * SIZE;
  return {
    int8OperationsASecond: products(768) / (await fastest('int8', 768, 1, threads)),
    fp32OperationsASecond: products(768) / (await fastest('fp32', 768, 1, threads)),
    bytesASecond: (128 * SIZE * SIZE) / (await fastest('int8', 1, 128, threads)),
  };
}

async function fastest(kind: 'int8' | 'fp32', rows: number, matrices: number, threads: number): Promise<number> {
  const graph = new Graph();
  const isInt8 = kind === 'int8';
  const x = graph.input('x', isInt8 ? 'uint8' : 'float32');
  const outputs = Array.from({ length: matrices }, (_, at) => {
    const data = new (isInt8 ? Int8Array : Float32Array)(SIZE * SIZE).fill(at);
    const product = op(isInt8 ? 'MatMulInteger' : 'MatMul', [x, graph.constant({ data, dims: [SIZE, SIZE] })]);
    return [`y${at}`, op('Shape', [product])];
  });
  const session = await compile(graph, Object.fromEntries(outputs), { threads });
  const feeds = { x: { data: new (isInt8 ? Uint8Array : Float32Array)(rows * SIZE).fill(1), dims: [rows, SIZE] } };
  let best = Infinity;
  for (let tried = 0; tried < TRIES; tried++) {
    const began = performance.now();
    await session.run(feeds);
    best = Math.min(best, performance.now() - began);
  }
  await session.release();
  return best / 1000;
}
