import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import type { Tensor } from '../nn/graph.ts';
import type { Feeds } from '../nn/runtime.ts';
import { pickRows } from '../nn/shapes.ts';
import { bartConfig, bartDecoder, bartLogits } from './bart.ts';
import { encodeSources, type Source, sourceFeeds } from './bart-source.ts';
import type { Checkpoint } from './checkpoint.ts';
import { debertaConfig, debertaEmbedder } from './deberta.ts';
import { llama, llamaConfig } from './llama.ts';
import type { Network } from './network.ts';
import { joinEmbeddings, lastTokens, padSequences, sequenceInput } from './sequences.ts';
import { type Span, spanFeeds, spanLogits } from './spans.ts';

export type Example = Source & {
  target: readonly number[];
  /** How many times each token of the target counts in the loss. Default: once. */
  weights?: readonly number[];
  /** For a tagger: the tokens of the source that each label of the target is about. */
  spans?: readonly Span[];
};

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
      const decoded = bartDecoder(net, config, sequenceInput(net.graph, 'target'), encodeSources(net, config));
      const hidden = pickRows(decoded.hidden, net.graph.input('predicting', 'int64'));
      return { logits: bartLogits(net, config, hidden), hidden, crossAttention: decoded.crossAttention };
    },
    feeds(examples) {
      const shifted = examples.map(({ target }) => embed([config.decoder_start_token_id, ...target.slice(0, -1)]));
      const target = padSequences('target', shifted, config.d_model);
      const predicting = lastTokens(target, (row) => target.lengths[row]!);
      return { ...sourceFeeds(examples, config.d_model), ...target.feeds, predicting };
    },
  };
}

function llamaTeacher(checkpoint: Checkpoint): Teacher {
  const config = llamaConfig(checkpoint);
  const embed = checkpoint.tensor(`${config.embedding}.weight`).read;
  return {
    embed,
    forward: (net) => llama(net, config, sequenceInput(net.graph, 'text'), net.graph.input('predicting', 'int64')),
    feeds(examples) {
      const rows = examples.map(({ source, target }) => joinEmbeddings([source, embed(target.slice(0, -1))]));
      const text = padSequences('text', rows, config.hidden_size);
      return { ...text.feeds, predicting: lastTokens(text, (row) => examples[row]!.target.length) };
    },
  };
}

function taggerTeacher(checkpoint: Checkpoint, layers?: number): Teacher {
  const config = debertaConfig(checkpoint);
  return {
    embed: debertaEmbedder(checkpoint),
    forward: (net) => ({ logits: spanLogits(net, config, layers) }),
    feeds([example, ...others]) {
      if (others.length > 0)
        throw new InputError('DeBERTa reads one example at a time. Use --accumulate, not --batch.');
      return spanFeeds(config, example!.source, example!.spans ?? []);
    },
  };
}

/** `layers` shortens a DeBERTa. */
export function teacherFor(checkpoint: Checkpoint, layers?: number): Teacher {
  const { model_type } = checkpoint.config(z.object({ model_type: z.string() }));
  if (model_type === 'deberta-v2') return taggerTeacher(checkpoint, layers);
  return model_type === 'bart' ? bartTeacher(checkpoint) : llamaTeacher(checkpoint);
}
