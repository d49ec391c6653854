import { MASKED, type Memory } from '../nn/attention.ts';
import type { Feeds } from '../nn/runtime.ts';
import { type BartConfig, bartEncoder } from './bart.ts';
import type { Network } from './network.ts';
import { paddingMask, padSequences, sequenceInput } from './sequences.ts';

/** What a model reads. */
export type Source = {
  /** Embeddings, [tokens, width], since bucketing leaves vectors that are no token's. */
  source: Float32Array;
  /** Makes BART read it with Query-Utterance attention (Liu et al., 2023). */
  joint?: {
    /** The lengths of the chunks that lie end to end in `source`. Each is encoded alone. */
    chunks: readonly number[];
    /** For each token, how near its utterance is to the query. */
    relevance: Float32Array;
    /** The weight of relevance in cross-attention. The sources of a batch share one. */
    beta: number;
  };
};

/** The encoder, over the inputs that `sourceFeeds` fills. */
export function encodeSources(net: Network, config: BartConfig): Memory[] {
  const { graph } = net;
  const joint = { keyScale: graph.input('joint.keyScale'), bias: graph.input('joint.bias') };
  return bartEncoder(net, config, sequenceInput(graph, 'source'), graph.input('padding'), joint);
}

/** Every source gets as many rows as the one with most chunks, so that joining them is only a change of shape. */
export function sourceFeeds(sources: readonly Source[], width: number): Feeds {
  const apart = sources.map((source) => chunksApart(source, width));
  const most = Math.max(...apart.map(({ length }) => length));
  const rows = apart.flatMap((chunks) =>
    Array.from({ length: most }, (_, at) => chunks[at] ?? { source: new Float32Array(0) }),
  );
  const padded = padSequences(
    'source',
    rows.map(({ source }) => source),
    width,
  );
  return {
    ...padded.feeds,
    padding: paddingMask(padded),
    'joint.keyScale': { data: Float32Array.of(1 - (sources[0]!.joint?.beta ?? 0)), dims: [] },
    'joint.bias': { data: jointBias(rows, width, padded.tokens), dims: [sources.length, 1, 1, most * padded.tokens] },
  };
}

/** Each chunk as a source of its own. */
export function chunksApart({ source, joint }: Source, width: number): Source[] {
  if (!joint) return [{ source }];
  let end = 0;
  return joint.chunks.map((length) => {
    const start = end;
    end += length;
    return {
      source: source.subarray(start * width, end * width),
      joint: { chunks: [length], relevance: joint.relevance.subarray(start, end), beta: joint.beta },
    };
  });
}

/** `beta * relevance` for each token of each source, and a mask from its end up to `tokens`: [sources, tokens]. */
export function jointBias(sources: readonly Source[], width: number, tokens: number): Float32Array {
  const bias = new Float32Array(sources.length * tokens).fill(MASKED);
  for (const [row, { source, joint }] of sources.entries()) {
    const own = joint?.relevance.map((value) => joint.beta * value) ?? new Float32Array(source.length / width);
    bias.set(own, row * tokens);
  }
  return bias;
}
