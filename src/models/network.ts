import type { Task } from '../core/progress.ts';
import { Graph, type Tensor, withGradient } from '../nn/graph.ts';
import { int8Product, weightBits } from '../nn/int8.ts';
import { add, matmul, scale, shift } from '../nn/ops.ts';
import { compile, type Feeds, type Session } from '../nn/runtime.ts';
import { type Adapter, checkFit, type Lora, loraNames } from './adapter.ts';
import type { Checkpoint } from './checkpoint.ts';
import { PreparedWeights } from './prepare.ts';

export type Precision = 'int8' | 'fp32';

export type NetworkOptions = Task & {
  precision: Precision;
  threads?: number | undefined;
  /** Merged into the weights, so it costs nothing at run time. */
  adapter?: Adapter | undefined;
  /** Kept apart from the weights, to be trained or switched off. `loraFeeds` gives the inputs that it adds to the graph. */
  unmerged?: Lora | undefined;
};

/** What a model's definition builds on. Whether a layer is quantised or adapted is settled here. */
export type Network = {
  graph: Graph;
  variables: Map<string, Tensor>;
  has(name: string): boolean;
  /** A frozen weight, in fp32. */
  weight(name: string): Tensor;
  /** x: [n, inputs]. Returns [n, outputs]. */
  linear(module: string, x: Tensor): Tensor;
};

/** Builds a graph over a checkpoint's weights, prepares those that it uses, and loads it. */
export async function buildSession(
  checkpoint: Checkpoint,
  options: NetworkOptions,
  define: (network: Network) => Record<string, Tensor>,
): Promise<Session> {
  for (const lora of [options.adapter, options.unmerged]) if (lora) checkFit(checkpoint, lora);
  const prepared = new PreparedWeights(checkpoint, await weightBits(), options.adapter);
  const network = createNetwork(checkpoint, prepared, options);
  const outputs = define(network);
  await prepared.write(options);
  options.signal?.throwIfAborted();
  return compile(network.graph, outputs, { weightsDirectory: prepared.directory, threads: options.threads });
}

/** `active` switches the adapter for each token, or with one value for them all. */
export function loraFeeds(lora: Lora | undefined, active: readonly boolean[]): Feeds {
  if (!lora) return {};
  const factor = {
    data: Float32Array.from(active, (isOn) => (isOn ? lora.alpha / lora.rank : 0)),
    dims: [active.length, 1],
  };
  return { ...Object.fromEntries(lora.values), 'lora.scale': factor };
}

function createNetwork(checkpoint: Checkpoint, prepared: PreparedWeights, options: NetworkOptions): Network {
  const { precision, unmerged } = options;
  const graph = new Graph();
  const variables = new Map([...(unmerged?.values.keys() ?? [])].map((name) => [name, graph.input(name)]));
  const has = (name: string): boolean => checkpoint.find(name) !== undefined;
  const weight = (name: string): Tensor => graph.stored(prepared.float(name));

  const frozen = (name: string, x: Tensor): Tensor => {
    if (precision === 'fp32') return matmul(x, weight(name), { transposeB: true });
    const stored = prepared.int8(name);
    const y = int8Product(x, graph.stored(stored.weight), graph.stored(stored.scale));
    // Gradients are too uneven for int8, so they pass back through the exact weight.
    return withGradient(y, [x, (dy) => matmul(dy, weight(name))]);
  };

  const linear = (module: string, x: Tensor): Tensor => {
    const product = frozen(`${module}.weight`, x);
    const y = has(`${module}.bias`) ? shift(product, weight(`${module}.bias`)) : product;
    const [a, b] = loraNames(module).map((name) => variables.get(name));
    if (!a || !b) return y;
    const low = scale(matmul(x, a, { transposeB: true }), graph.input('lora.scale'));
    return add(y, matmul(low, b, { transposeB: true }));
  };

  return { graph, variables, has, weight, linear };
}
