import { ModelError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import type { Session } from '../nn/runtime.ts';
import { batchesByLength } from './batches.ts';
import { type BertConfig, bert, bertConfig } from './bert.ts';
import type { Checkpoint } from './checkpoint.ts';
import { buildSession, type NetworkOptions } from './network.ts';
import { paddingMask, padSequences, sequenceInput } from './sequences.ts';
import { Tokenizer } from './tokenizer.ts';

/** Where sentence-transformers cuts a text for both of the pinned encoders. */
const LONGEST_TEXT = 256;
const BATCH_TOKENS = 512;
const MARKS = { bert: ['[CLS]', '[SEP]'], roberta: ['<s>', '</s>'] } as const;

/** A BERT or RoBERTa whose states, averaged over a text, stand for its meaning (Reimers and Gurevych, 2019). */
export class SentenceEncoder {
  private constructor(
    private readonly config: BertConfig,
    private readonly tokenize: (text: string) => number[],
    private readonly lookUp: (tokens: readonly number[]) => Float32Array,
    private readonly session: Session,
  ) {}

  static async load(checkpoint: Checkpoint, options: NetworkOptions): Promise<SentenceEncoder> {
    const config = bertConfig(checkpoint);
    const tokenizer = new Tokenizer(checkpoint);
    const [start, end] = MARKS[config.model_type].map((mark) => tokenizer.controls.get(mark));
    if (start === undefined || end === undefined) {
      throw new ModelError(`The tokenizer of ${checkpoint.files.name} lacks ${MARKS[config.model_type].join(' or ')}.`);
    }
    const room = Math.min(LONGEST_TEXT, config.max_position_embeddings - config.firstPosition) - 2;
    const tokenize = (text: string): number[] => [start, ...tokenizer.encode(text.trim()).slice(0, room), end];
    const { read } = checkpoint.tensor('embeddings.word_embeddings.weight');
    const session = await buildSession(checkpoint, options, (net) => ({
      hidden: bert(net, config, sequenceInput(net.graph, 'text'), net.graph.input('padding')),
    }));
    return new SentenceEncoder(config, tokenize, read, session);
  }

  /** A vector of length 1 for each text, so that `cosine` is a dot product. */
  async embed(texts: readonly string[], { signal, onProgress }: Task = {}): Promise<Float32Array[]> {
    const width = this.config.hidden_size;
    // Much of a meeting is the same few replies.
    const distinct = [...new Set(texts)].map((text) => ({ text, tokens: this.tokenize(text) }));
    const total = distinct.reduce((count, { tokens }) => count + tokens.length, 0);
    const vectors = new Map<string, Float32Array>();
    let done = 0;
    for (const batch of batchesByLength(distinct, ({ tokens }) => tokens.length, BATCH_TOKENS)) {
      signal?.throwIfAborted();
      onProgress?.({ stage: 'Indexing the meeting', done, total });
      const rows = batch.map(({ tokens }) => this.lookUp(tokens));
      const padded = padSequences('text', rows, width);
      const { data } = (await this.session.run({ ...padded.feeds, padding: paddingMask(padded) })).hidden!;
      for (const [row, { text, tokens }] of batch.entries()) {
        const first = row * padded.tokens * width;
        vectors.set(text, meanDirection(data.subarray(first, first + tokens.length * width), width));
        done += tokens.length;
      }
    }
    return texts.map((text) => vectors.get(text)!);
  }

  release(): Promise<void> {
    return this.session.release();
  }
}

/** Of two vectors of length 1. */
export function cosine(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at]! * b[at]!;
  return total;
}

/** states: [tokens, width]. */
function meanDirection(states: Float32Array, width: number): Float32Array {
  const total = new Float32Array(width);
  for (let at = 0; at < states.length; at++) total[at % width]! += states[at]!;
  const length = Math.hypot(...total) || 1;
  return total.map((value) => value / length);
}
