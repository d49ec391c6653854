import { gradients } from '../nn/gradients.ts';
import { integers, type Tensor } from '../nn/graph.ts';
import { crossEntropy } from '../nn/ops.ts';
import type { Feeds } from '../nn/runtime.ts';
import { KeyValueCache } from './cache.ts';
import type { Checkpoint } from './checkpoint.ts';
import { continuation, continuationFeeds, LanguageModel } from './language-model.ts';
import { buildSession, loraFeeds, type Network, type NetworkOptions } from './network.ts';
import type { Floats } from './safetensors.ts';
import { type Example, teacherFor } from './teacher.ts';

export type Objective = {
  /** The cross-entropy summed over `tokens` target tokens, counted by their weights, and its gradient for each matrix of the unmerged LoRA, or for those that are `learnt`. */
  run(examples: readonly Example[]): Promise<{ loss: number; tokens: number; gradients: Record<string, Floats> }>;
  release(): Promise<void>;
};

type Predictor = {
  forward(net: Network): { logits: Tensor };
  feeds(examples: readonly Example[]): Feeds | Promise<Feeds>;
  release?(): Promise<void>;
};

/**
 * The values of `options.unmerged` are read afresh at each run, so an optimiser may change them in place.
 * For an activated LoRA, `prefix` comes before every source.
 */
export async function loadObjective(
  checkpoint: Checkpoint,
  options: NetworkOptions & { layers?: number | undefined; learnt?: string[] },
  prefix: readonly number[] = [],
): Promise<Objective> {
  const lora = options.unmerged;
  const predictor: Predictor = lora?.invocation
    ? await replyPredictor(checkpoint, options, prefix, lora.invocation)
    : teacherFor(checkpoint, options.layers);
  const names = options.learnt ?? [...(lora?.values.keys() ?? [])];
  const session = await buildSession(checkpoint, options, (net) => {
    const { logits } = predictor.forward(net);
    const loss = crossEntropy(logits, net.graph.input('labels', 'int64'), net.graph.input('labelWeights'));
    const slopes = gradients(
      loss,
      names.map((name) => net.variables.get(name)!),
    );
    return { loss, ...Object.fromEntries(slopes.map((slope, index) => [`gradient${index}`, slope])) };
  });
  return {
    async run(examples) {
      const labels = examples.flatMap(({ target }) => target);
      const weights = examples.flatMap((example) => example.weights ?? example.target.map(() => 1));
      const labelWeights = { data: Float32Array.from(weights), dims: [weights.length] };
      const feeds = { ...(await predictor.feeds(examples)), labelWeights };
      const outputs = await session.run({ ...feeds, ...loraFeeds(lora, [true]), labels: integers(labels) });
      const slopes = names.map((name, index) => [name, outputs[`gradient${index}`]!]);
      return {
        loss: outputs.loss!.data[0]!,
        tokens: weights.reduce((sum, weight) => sum + weight, 0),
        gradients: Object.fromEntries(slopes),
      };
    },
    async release() {
      await Promise.all([session.release(), predictor.release?.()]);
    },
  };
}

/** The base model reads each source into a cache, and only the reply goes through the graph that is differentiated. */
async function replyPredictor(
  checkpoint: Checkpoint,
  options: NetworkOptions,
  prefixTokens: readonly number[],
  invocation: readonly number[],
): Promise<Predictor> {
  const reader = await LanguageModel.load(checkpoint, { ...options, unmerged: undefined });
  const prefix = await reader.readPrefix(prefixTokens);
  // What the base model read never changes, so an example that is kept, as for validation, is read once.
  const read = new WeakMap<Example, KeyValueCache>();
  return {
    forward: (net) => continuation(net, reader.config, reader.shape),
    async feeds(examples) {
      const past = new KeyValueCache(reader.shape, examples.length);
      for (const [row, example] of examples.entries()) {
        if (!read.has(example)) read.set(example, (await reader.read([example.source], prefix, {})).cache);
        past.copyRow(row, read.get(example)!, 0);
      }
      const replies = examples.map(({ target }) => reader.embed([...invocation, ...target.slice(0, -1)]));
      return continuationFeeds(reader.config, replies, prefix, past, (row) => examples[row]!.target.length);
    },
    release: () => reader.release(),
  };
}
