import type { Source } from '../models/bart-source.ts';
import { CHUNK_TOKENS, type ChunkCount, chooseChunks, roomBehind, type Speech } from '../relevance/chunks.ts';
import type { Relevance } from '../relevance/ranker.ts';
import type { Reader } from './bart.ts';

/** The paper's weight of relevance in cross-attention. */
export const PAPER_BETA = 0.6;

/** The relevance of the query's own tokens and the marks, which the paper leaves open. `mean` is that of their chunk. */
export type QueryRelevance = 'mean' | 'zero' | 'one';

/** A question, and the chunks that are read for it. */
export type Reading = { query: number[]; chunks: Speech[] };

/** The utterances of `wanted` are taken before any other, as far as the chunks can hold them. */
export function chooseReading(
  { config, tokenizer }: Reader,
  speech: Speech,
  question: string,
  { rank }: Pick<Relevance, 'rank'>,
  count: ChunkCount,
  wanted: ReadonlySet<number> = new Set(),
): Reading {
  const query = tokenizer.encode(question);
  const room = roomBehind(query, Math.min(CHUNK_TOKENS, config.max_position_embeddings));
  // One wanted token is worth more than all others together, and among wanted ones rank still decides.
  const worth = rank.map((value, at) => value + (wanted.has(at) ? speech.ids.length : 0));
  return { query, chunks: chooseChunks(speech, room, count, worth) };
}

/** Each chunk with the query in front, and each utterance's cosine spread over its tokens (Liu et al., 2023, section 2). */
export function answerSource(
  { config: { bos_token_id: start, eos_token_id: end }, embed }: Reader,
  { query, chunks }: Reading,
  { cosine }: Pick<Relevance, 'cosine'>,
  { beta, queryRelevance = 'mean' }: { beta: number; queryRelevance?: QueryRelevance },
): Source {
  const framed = chunks.map(({ ids }) => [start, ...query, end, ...ids, end]);
  const relevance = chunks.flatMap(({ utterances }) => {
    const spoken = utterances.map((at) => cosine[at]!);
    const mean = spoken.reduce((total, value) => total + value / spoken.length, 0);
    const other = { mean, zero: 0, one: 1 }[queryRelevance];
    return [...new Array<number>(query.length + 2).fill(other), ...spoken, other];
  });
  return {
    source: embed(framed.flat()),
    joint: { chunks: framed.map(({ length }) => length), relevance: Float32Array.from(relevance), beta },
  };
}
