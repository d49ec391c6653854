import type { Task } from '../core/progress.ts';
import { Graph, op, type Tensor, withGradient } from '../nn/graph.ts';
import { int8Product, weightBits } from '../nn/int8.ts';
import { add, matmul, scale, shift } from '../nn/ops.ts';
import { compile, type Feeds, type Hardware, type Session } from '../nn/runtime.ts';
import { joinSizes, pickRows, sizeOf } from '../nn/shapes.ts';
import { type Adapter, checkFit, type Lora, loraNames } from './adapter.ts';
import type { Checkpoint } from './checkpoint.ts';
import { type Direction, PreparedWeights } from './prepare.ts';

export type Precision = 'int8' | 'fp32';

/** How and where a model runs. */
export type Compute = Hardware & { precision: Precision };

export type NetworkOptions = Task &
  Compute & {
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
  /** As `linear`, onto a vocabulary. Its gradient is a few large numbers among thousands of small ones, which int8 would round to nothing, so that is kept in fp32. */
  logits(module: string, x: Tensor): Tensor;
  /** The given rows of x, and the network to go on with, since an adapter may be on for some tokens and off for others. */
  narrow(x: Tensor, rows: Tensor): { net: Network; x: Tensor };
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
  return compile(network.graph, outputs, { ...options, weightsDirectory: prepared.directory });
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

  const frozen = (name: string, x: Tensor, exactGradient: boolean): Tensor => {
    if (precision === 'fp32') return matmul(x, weight(name), { transposeB: true });
    const product = (y: Tensor, direction: Direction): Tensor => {
      const stored = prepared.int8(name, direction);
      return int8Product(y, graph.stored(stored.weight), graph.stored(stored.scale));
    };

    return withGradient(product(x, 'forward'), [
      x,
      (dy) => (exactGradient ? matmul(dy, weight(name)) : product(dy, 'backward')),
    ]);
  };

  const linear = (module: string, x: Tensor, factor: Tensor | undefined, exactGradient: boolean): Tensor => {
    const product = frozen(`${module}.weight`, x, exactGradient);
    const y = has(`${module}.bias`) ? shift(product, weight(`${module}.bias`)) : product;
    const [a, b] = loraNames(module).map((name) => variables.get(name));
    if (!a || !b || !factor) return y;
    return add(y, matmul(scale(matmul(x, a, { transposeB: true }), factor), b, { transposeB: true }));
  };

  const adaptedBy = (factor: Tensor | undefined): Network => ({
    graph,
    variables,
    has,
    weight,
    linear: (module, x) => linear(module, x, factor, false),
    logits: (module, x) => linear(module, x, factor, true),
    narrow(x, rows) {
      const ofEach = factor && op('Expand', [factor, joinSizes(x, [sizeOf(x, 0), 1])]);
      return { net: adaptedBy(ofEach && pickRows(ofEach, rows)), x: pickRows(x, rows) };
    },
  });
  return adaptedBy(unmerged && graph.input('lora.scale'));
}
