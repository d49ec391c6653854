import { assignBuckets, poolBuckets } from '../condense/buckets.ts';
import type { Tokenizer } from '../models/tokenizer.ts';
import type { Sentence } from '../transcript/clean.ts';
import { asField } from './form.ts';
import type { Excerpt } from './writer.ts';

type Reader = { tokenizer: Pick<Tokenizer, 'encode'>; embed(tokens: readonly number[]): Float32Array };

/** Speech as a language model reads it: `Name: words`, with the name written only on a change. */
export function speechTokens(
  sentences: readonly Sentence[],
  tokenizer: Reader['tokenizer'],
): { tokens: number[]; wordStarts: number[][] } {
  const tokens: number[] = [];
  const wordStarts = sentences.map(({ speaker, utterance, words }, index) => {
    const previous = sentences[index - 1];
    const opensLine = speaker === null ? previous?.utterance !== utterance : previous?.speaker !== speaker;
    if (opensLine && speaker !== null) tokens.push(...tokenizer.encode(`${asField(speaker)}:`));
    const next = sentences[index + 1];
    const closesLine = next && (next.speaker === null ? next.utterance !== utterance : next.speaker !== speaker);
    return words.map((word, at) => {
      const space = at === 0 && opensLine && speaker === null ? '' : ' ';
      const start = tokens.length;
      tokens.push(...tokenizer.encode(space + word + (closesLine && at === words.length - 1 ? '\n' : '')));
      return start;
    });
  });
  return { tokens, wordStarts };
}

export function speechEmbeddings(
  { sentences, pooling }: Pick<Excerpt, 'sentences' | 'pooling'>,
  { tokenizer, embed }: Reader,
): Float32Array {
  const { tokens, wordStarts } = speechTokens(sentences, tokenizer);
  const embeddings = embed(tokens);
  if (!pooling) return embeddings;
  const anchors = [...new Set(pooling.anchors.map(({ sentence, word }) => wordStarts[sentence]![word]!))];
  const buckets = assignBuckets(tokens.length, anchors, Math.ceil(pooling.share * tokens.length));
  return poolBuckets(embeddings, embeddings.length / tokens.length, buckets);
}
