import type { Task } from '../core/progress.ts';
import { loadAdapter } from '../models/adapter.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { type DebertaConfig, debertaConfig, debertaEmbedder } from '../models/deberta.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import { buildSession, type Compute } from '../models/network.ts';
import { spanFeeds, spanLayers, spanLogits } from '../models/spans.ts';
import type { Session } from '../nn/runtime.ts';
import type { Sentence } from './meeting.ts';
import { type Stretcher, stretcher, stretchesOf } from './stretches.ts';

/** `model` is the base of an adapter whose card names none. */
export type TaggerOptions = Task & Compute & { adapter: string; model: string };

/** The probabilities of the classifier's three labels. The middle one is that of an ordinary sentence. */
export type Tags = [number, number, number];

/** In tokens: what is scored in one pass, and what is read on each side for its sake. */
const READING = { scored: 190, before: 40, after: 20 };

/** A DeBERTa with one of our adapters, which labels each sentence of English speech in its context. */
export class Tagger {
  private constructor(
    private readonly config: DebertaConfig,
    private readonly stretcher: Stretcher,
    private readonly embed: (tokens: readonly number[]) => Float32Array,
    private readonly session: Session,
  ) {}

  static async load(options: TaggerOptions): Promise<Tagger> {
    const adapter = loadAdapter(options.adapter);
    const checkpoint = new Checkpoint(await resolveModel(adapter.card?.base ?? options.model, options));
    const config = debertaConfig(checkpoint);
    const session = await buildSession(checkpoint, { ...options, adapter }, (net) => ({
      logits: spanLogits(net, config, spanLayers(config)),
    }));
    return new Tagger(config, stretcher(checkpoint), debertaEmbedder(checkpoint), session);
  }

  /** Takes all the sentences of a meeting, in order. */
  async tag(sentences: readonly Sentence[], stage: string, { signal, onProgress }: Task): Promise<Tags[]> {
    const tags = sentences.map((): Tags => [0, 1, 0]);
    const stretches = stretchesOf(this.stretcher.tokenize(sentences), READING);
    for (const [done, { read, scored }] of stretches.entries()) {
      signal?.throwIfAborted();
      onProgress?.({ stage, done, total: stretches.length });
      const { tokens, spans } = this.stretcher.join(read);
      const { logits } = await this.session.run(spanFeeds(this.config, this.embed(tokens), spans));
      for (const said of scored) {
        const own = tags[said.at]!;
        const odds = own.map((_, label) => Math.exp(logits!.data[read.indexOf(said) * own.length + label]!));
        const total = odds.reduce((a, b) => a + b);
        for (const label of own.keys()) own[label] = odds[label]! / total;
      }
    }
    return tags;
  }

  release(): Promise<void> {
    return this.session.release();
  }
}
