import { z } from 'zod';
import { gradients } from '../nn/gradients.ts';
import { integers, type Tensor } from '../nn/graph.ts';
import { crossEntropy } from '../nn/ops.ts';
import type { Feeds } from '../nn/runtime.ts';
import { pickRows } from '../nn/shapes.ts';
import { bartConfig, bartDecoder, bartEncoder, bartLogits } from './bart.ts';
import type { Checkpoint } from './checkpoint.ts';
import { llama, llamaConfig, llamaLogits } from './llama.ts';
import { buildSession, type Network, type NetworkOptions } from './network.ts';
import type { Floats } from './safetensors.ts';
import { joinEmbeddings, lastTokens, paddingMask, padSequences, sequenceInput } from './sequences.ts';

/** The source is embeddings, [tokens, width], since bucketing leaves vectors that are no token's. */
export type Example = { source: Float32Array; target: readonly number[] };

/** Teacher forcing: a model reads a source and predicts each token of a known target from those before it. */
export type Teacher<Forward = { logits: Tensor }> = {
  embed(tokens: readonly number[]): Float32Array;
  /** The logits are those of every target token in the batch, in order. */
  forward(net: Network): Forward;
  feeds(examples: readonly Example[]): Feeds;
};

export function bartTeacher(
  checkpoint: Checkpoint,
): Teacher<{ logits: Tensor; hidden: Tensor; crossAttention: Tensor }> {
  const config = bartConfig(checkpoint);
  const embed = checkpoint.tensor(`${config.embedding}.weight`).read;
  return {
    embed,
    forward(net) {
      const source = bartEncoder(net, config, sequenceInput(net.graph, 'source'), net.graph.input('padding'));
      const decoded = bartDecoder(net, config, sequenceInput(net.graph, 'target'), source);
      const hidden = pickRows(decoded.hidden, net.graph.input('predicting', 'int64'));
      return { logits: bartLogits(net, config, hidden), hidden, crossAttention: decoded.crossAttention };
    },
    feeds(examples) {
      const sources = examples.map(({ source }) => source);
      const shifted = examples.map(({ target }) => embed([config.decoder_start_token_id, ...target.slice(0, -1)]));
      const source = padSequences('source', sources, config.d_model);
      const target = padSequences('target', shifted, config.d_model);
      const predicting = lastTokens(target, (row) => target.lengths[row]!);
      return { ...source.feeds, ...target.feeds, padding: paddingMask(source), predicting };
    },
  };
}

function llamaTeacher(checkpoint: Checkpoint): Teacher {
  const config = llamaConfig(checkpoint);
  const embed = checkpoint.tensor(`${config.embedding}.weight`).read;
  return {
    embed,
    forward(net) {
      const { hidden } = llama(net, config, sequenceInput(net.graph, 'text'));
      return { logits: llamaLogits(net, config, pickRows(hidden, net.graph.input('predicting', 'int64'))) };
    },
    feeds(examples) {
      const rows = examples.map(({ source, target }) => joinEmbeddings([source, embed(target.slice(0, -1))]));
      const text = padSequences('text', rows, config.hidden_size);
      return { ...text.feeds, predicting: lastTokens(text, (row) => examples[row]!.target.length) };
    },
  };
}

export function teacherFor(checkpoint: Checkpoint): Teacher {
  const { model_type } = checkpoint.config(z.object({ model_type: z.string() }));
  return model_type === 'bart' ? bartTeacher(checkpoint) : llamaTeacher(checkpoint);
}

export type Objective = {
  /** The cross-entropy summed over `tokens` target tokens, and its gradient for each matrix of `trainable`. */
  run(examples: readonly Example[]): Promise<{ loss: number; tokens: number; gradients: Record<string, Floats> }>;
  release(): Promise<void>;
};

/** The values of `options.trainable` are read afresh at each run, so an optimiser may change them in place. */
export async function loadObjective(checkpoint: Checkpoint, options: NetworkOptions): Promise<Objective> {
  const teacher = teacherFor(checkpoint);
  const names = [...(options.trainable?.values.keys() ?? [])];
  const session = await buildSession(checkpoint, options, (net) => {
    const loss = crossEntropy(teacher.forward(net).logits, net.graph.input('labels', 'int64'));
    const slopes = gradients(loss, [...net.variables.values()]);
    return { loss, ...Object.fromEntries(slopes.map((slope, index) => [`gradient${index}`, slope])) };
  });
  return {
    async run(examples) {
      const labels = examples.flatMap(({ target }) => target);
      const variables = Object.fromEntries(options.trainable?.values ?? []);
      const outputs = await session.run({ ...teacher.feeds(examples), ...variables, labels: integers(labels) });
      const slopes = names.map((name, index) => [name, outputs[`gradient${index}`]!]);
      return { loss: outputs.loss!.data[0]!, tokens: labels.length, gradients: Object.fromEntries(slopes) };
    },
    release: session.release,
  };
}
