import type { Batch, Opening, Prediction, Prompt } from '../decode/scripts.ts';
import type { Memory } from '../nn/attention.ts';
import type { Feeds, Session } from '../nn/runtime.ts';

import type { Lora } from './adapter.ts';
import { type CacheShape, cacheInputs, cacheOutputs, KeyValueCache } from './cache.ts';
import type { Checkpoint } from './checkpoint.ts';
import { type LlamaConfig, llama, llamaConfig } from './llama.ts';
import { buildSession, loraFeeds, type Network, type NetworkOptions } from './network.ts';
import type { Floats } from './safetensors.ts';
import { joinEmbeddings, lastTokens, padSequences, sequenceInput } from './sequences.ts';

/** A prompt is read in pieces of at most this many tokens, whose attention scores still fit in the processor's cache. */
const READING_CHUNK = 192;

type Reading = { signal?: AbortSignal | undefined; onRead?(done: number, total: number): void };

/** The graph that reads more tokens of each row, after a shared prefix and the row's own past. */
export function continuation(net: Network, config: LlamaConfig, shape: CacheShape): ReturnType<typeof llama> {
  const { graph } = net;
  const [prefix, past] = [cacheInputs(graph, 'prefix', shape, { shared: true }), cacheInputs(graph, 'past', shape)];
  const before = (layer: number): Memory[] => [prefix[layer]!, past[layer]!];
  return llama(net, config, sequenceInput(graph, 'text'), graph.input('predicting', 'int64'), before);
}

/** `count` is how many of each row's last tokens get logits. */
export function continuationFeeds(
  config: LlamaConfig,
  rows: Float32Array[],
  prefix: KeyValueCache,
  past: KeyValueCache,
  count: (row: number) => number,
): Feeds {
  const starts = past.lengths.map((length) => prefix.lengths[0]! + length);
  const text = padSequences('text', rows, config.hidden_size, starts);
  return { ...text.feeds, ...prefix.feeds('prefix'), ...past.feeds('past'), predicting: lastTokens(text, count) };
}

/** A Llama that continues batches of sequences, behind a prefix that is read once. */
export class LanguageModel {
  private constructor(
    readonly config: LlamaConfig,
    readonly shape: CacheShape,
    readonly embed: (tokens: readonly number[]) => Float32Array,
    private readonly session: Session,
    private readonly activated: Lora | undefined,
  ) {}

  /** One graph both reads and writes, since sessions cannot share their packed weights. */
  static async load(checkpoint: Checkpoint, options: NetworkOptions): Promise<LanguageModel> {
    const config = llamaConfig(checkpoint);
    const { num_hidden_layers: layers, num_key_value_heads: heads, head_dim: size } = config;
    const shape = { layers, heads, size, precision: options.precision };
    const unmerged = options.adapter?.invocation && options.adapter;
    const adapter = unmerged ? undefined : options.adapter;
    const session = await buildSession(checkpoint, { ...options, adapter, unmerged }, (net) => {
      const { logits, states, added } = continuation(net, config, shape);
      return { logits, states, ...cacheOutputs(added, shape) };
    });
    return new LanguageModel(config, shape, checkpoint.tensor(`${config.embedding}.weight`).read, session, unmerged);
  }

  async readPrefix(tokens: readonly number[], reading: Reading = {}): Promise<KeyValueCache> {
    const { cache } = await this.read([tokens], new KeyValueCache(this.shape, 1), reading);
    // The prefix is read without a mask, so it is copied to a cache with no spare room.
    const exact = new KeyValueCache(this.shape, 1);
    exact.copyRow(0, cache, 0);
    return exact;
  }

  batch(room: number, prefix = new KeyValueCache(this.shape, 1), reading: Reading = {}): Batch {
    const rows = new KeyValueCache(this.shape, room, 0);
    const adapted: boolean[] = [];
    let last: { prompt: Opening['prompt']; cache: KeyValueCache; length: number; after: Prediction } | undefined;
    return {
      room,
      add: async (opening) => {
        const { prompt, request = [], bias } = opening;
        if (last?.prompt !== prompt) {
          const { cache, after } = await this.read(prompt(), prefix, reading);
          last = { prompt, cache, length: cache.lengths[0]!, after };
        }
        const { cache, length } = last;
        // Forgets the request of the job before.
        cache.lengths[0] = length;
        cache.biases[0] = bias;
        const [first] =
          request.length > 0 ? await this.forward([this.embed(request)], prefix, cache) : [structuredClone(last.after)];
        rows.copyRow(rows.lengths.length, cache, 0);
        adapted.push(opening.adapted ?? false);
        return first!;
      },
      step: (tokens) =>
        this.forward(
          tokens.map((row) => this.embed(row)),
          prefix,
          rows,
          tokens.flatMap((row, at) => row.map(() => adapted[at]!)),
        ),
      remove(row) {
        rows.removeRow(row);
        adapted.copyWithin(row, -1).pop();
      },
    };
  }

  release(): Promise<void> {
    return this.session.release();
  }

  async read(
    prompt: Prompt,
    prefix: KeyValueCache,
    reading: Reading,
  ): Promise<{ cache: KeyValueCache; after: Prediction }> {
    const width = this.config.hidden_size;
    const embeddings = joinEmbeddings(prompt.map((part) => (part instanceof Float32Array ? part : this.embed(part))));
    const total = embeddings.length / width;
    const chunk = Math.ceil(total / Math.ceil(total / READING_CHUNK));
    const cache = new KeyValueCache(this.shape, 1);
    let predictions: Prediction[] = [];
    for (let done = 0; done < total; done += chunk) {
      reading.signal?.throwIfAborted();
      reading.onRead?.(done, total);
      predictions = await this.forward([embeddings.subarray(done * width, (done + chunk) * width)], prefix, cache);
    }
    return { cache, after: predictions[0]! };
  }

  private async forward(
    rows: Float32Array[],
    prefix: KeyValueCache,
    past: KeyValueCache,
    adapted: readonly boolean[] = [false],
  ): Promise<Prediction[]> {
    const feeds = continuationFeeds(this.config, rows, prefix, past, () => 1);
    const outputs = await this.session.run({ ...feeds, ...loraFeeds(this.activated, adapted) });
    past.append(
      outputs,
      rows.map((row) => row.length / this.config.hidden_size),
    );
    const rowOf = ({ data, dims }: Floats, row: number): Float32Array =>
      data.subarray(row * dims[1]!, (row + 1) * dims[1]!);
    return rows.map((_, row) => ({ logits: rowOf(outputs.logits!, row), state: rowOf(outputs.states!, row) }));
  }
}
