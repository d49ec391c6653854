import type { Tensor } from '../nn/graph.ts';
import { matmul } from '../nn/ops.ts';
import type { Feeds } from '../nn/runtime.ts';
import { type DebertaConfig, deberta, debertaClassifier, debertaFeeds } from './deberta.ts';
import type { Network } from './network.ts';

/** Tokens from `start` up to, but not including, `end`. */
export type Span = { start: number; end: number };

/** The top quarter of an entailment model serves its first token, and is left out for speed. */
export const spanLayers = (config: DebertaConfig): number => Math.ceil(0.75 * config.num_hidden_layers);

/** DeBERTa's classifier, put to the mean of each span's tokens after `layers` layers. Returns [spans, labels]. */
export function spanLogits(net: Network, config: DebertaConfig, layers?: number): Tensor {
  return debertaClassifier(net, matmul(net.graph.input('means'), deberta(net, config, layers)));
}

export function spanFeeds(config: DebertaConfig, embeddings: Float32Array, spans: readonly Span[]): Feeds {
  const tokens = embeddings.length / config.hidden_size;
  const means = new Float32Array(spans.length * tokens);
  for (const [row, { start, end }] of spans.entries())
    means.fill(1 / (end - start), row * tokens + start, row * tokens + end);
  return { ...debertaFeeds(config, embeddings), means: { data: means, dims: [spans.length, tokens] } };
}
