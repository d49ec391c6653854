import { z } from 'zod';
import { ModelError } from '../core/errors.ts';
import { attend, splitHeads } from '../nn/attention.ts';
import { integers, type Tensor } from '../nn/graph.ts';
import { add, gelu, matmul, scale } from '../nn/ops.ts';
import type { Feeds } from '../nn/runtime.ts';
import { joinSizes, pickColumns, reshape, sizeOf } from '../nn/shapes.ts';
import { bertParts } from './bert.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Network } from './network.ts';
import type { Tokenizer } from './tokenizer.ts';

/** The fixed values are those of DeBERTa-v3, which has no absolute positions. */
const configSchema = z.object({
  model_type: z.literal('deberta-v2'),
  hidden_act: z.literal('gelu'),
  position_biased_input: z.literal(false),
  share_att_key: z.literal(true),
  norm_rel_ebd: z.literal('layer_norm'),
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  max_position_embeddings: z.int(),
  position_buckets: z.int(),
  layer_norm_eps: z.number(),
  label2id: z.object({ entailment: z.int(), neutral: z.int().optional() }),
});

export type DebertaConfig = z.infer<typeof configSchema>;

export const debertaConfig = (checkpoint: Checkpoint): DebertaConfig => checkpoint.config(configSchema);

/** The first `layers` of an encoder of one sequence (He et al., 2021). `debertaFeeds` gives its inputs. Returns [tokens, width]. */
export function deberta(net: Network, config: DebertaConfig, layers = config.num_hidden_layers): Tensor {
  const { graph } = net;
  const { hidden_size: width, num_attention_heads: heads } = config;
  const size = width / heads;
  const { norm, afterAttention } = bertParts(net, config.layer_norm_eps);
  /** Each token's score for every distance, picked out for each pair of tokens. */
  const byDistance = (tokens: Tensor, distances: Tensor, places: Tensor): Tensor => {
    const scores = matmul(tokens, distances, { transposeB: true, scale: (3 * size) ** -0.5 });
    return reshape(pickColumns(reshape(scores, [heads, -1]), places), [1, heads, sizeOf(tokens, 2), -1]);
  };

  const [ofQueries, ofKeys] = [graph.input('places.queries', 'int64'), graph.input('places.keys', 'int64')];
  const distances = norm('deberta.encoder', net.weight('deberta.encoder.rel_embeddings.weight'));
  let x = norm('deberta.embeddings', graph.input('embeddings'));
  const layout = { batch: joinSizes(x, [1, sizeOf(x, 0)]), heads, size };
  for (let index = 0; index < layers; index++) {
    const layer = `deberta.encoder.layer.${index}`;
    const project = (name: string, rows: Tensor): Tensor =>
      splitHeads(
        net.linear(`${layer}.attention.self.${name}_proj`, rows),
        joinSizes(rows, [1, sizeOf(rows, 0)]),
        heads,
      );
    const [queries, keys, values] = [project('query', x), project('key', x), project('value', x)];
    const learnt = add(
      byDistance(queries, project('key', distances), ofQueries),
      byDistance(keys, project('query', distances), ofKeys),
    );
    // A score is the sum of three terms, and each is scaled for that.
    const { output } = attend(scale(queries, graph.scalar(3 ** -0.5)), [{ keys, values, learnt }], layout);
    x = afterAttention(layer, x, output);
  }
  return x;
}

/** x: [n, width]. Returns the logits, [n, labels]. */
export function debertaClassifier(net: Network, x: Tensor): Tensor {
  return net.linear('classifier', gelu(net.linear('pooler.dense', x)));
}

/**
 * The layers that a LoRA adapts: the upper `share` of the first `layers`, and the classifier. Queries and keys are left
 * alone. They also project the table of distances, which would then be redone at every pass.
 */
export function debertaModules(layers: number, share: number): string[] {
  const parts = ['attention.self.value_proj', 'attention.output.dense', 'intermediate.dense', 'output.dense'];
  const adapted = Array.from({ length: layers }, (_, layer) => layer).slice(-Math.round(layers * share));
  const inner = adapted.flatMap((layer) => parts.map((part) => `deberta.encoder.layer.${layer}.${part}`));
  return [...inner, 'pooler.dense', 'classifier'];
}

export const debertaEmbedder = (checkpoint: Checkpoint): ((tokens: readonly number[]) => Float32Array) =>
  checkpoint.tensor('deberta.embeddings.word_embeddings.weight').read;

/** The tokens that open a sequence and close each of its parts. */
export function debertaMarks(checkpoint: Checkpoint, { controls }: Tokenizer): { start: number; end: number } {
  const [start, end] = ['[CLS]', '[SEP]'].map((mark) => controls.get(mark));
  if (start === undefined || end === undefined) {
    throw new ModelError(`The tokenizer of ${checkpoint.files.name} lacks [CLS] or [SEP].`);
  }
  return { start, end };
}

/** embeddings: [tokens, width]. */
export function debertaFeeds(config: DebertaConfig, embeddings: Float32Array): Feeds {
  const tokens = embeddings.length / config.hidden_size;
  const rows = Array.from({ length: 2 * tokens }, (_, at) => distanceRow(config, at - tokens));
  const places = (owner: (query: number, key: number) => number): Feeds[string] => {
    const pairs = Array.from({ length: tokens * tokens }, (_, pair) => {
      const [query, key] = [Math.floor(pair / tokens), pair % tokens];
      return owner(query, key) * 2 * config.position_buckets + rows[tokens + query - key]!;
    });
    return integers(pairs);
  };
  return {
    embeddings: { data: embeddings, dims: [tokens, config.hidden_size] },
    'places.queries': places((query) => query),
    'places.keys': places((_, key) => key),
  };
}

/** Near distances have a row each in the table, and far ones share rows on a logarithmic scale. */
function distanceRow(
  { position_buckets: buckets, max_position_embeddings: most }: DebertaConfig,
  distance: number,
): number {
  const [near, apart] = [buckets / 2, Math.abs(distance)];
  const step =
    apart <= near ? apart : near + Math.ceil((Math.log(apart / near) / Math.log((most - 1) / near)) * (near - 1));
  return Math.min(Math.max(buckets + Math.sign(distance) * step, 0), 2 * buckets - 1);
}
