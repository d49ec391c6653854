import type { Task } from '../core/progress.ts';
import { loadAdapter } from '../models/adapter.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { type DebertaConfig, debertaConfig, debertaEmbedder } from '../models/deberta.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import { buildSession, type Compute } from '../models/network.ts';
import { spanFeeds, spanLayers, spanLogits } from '../models/spans.ts';
import type { Session } from '../nn/runtime.ts';
import { type Meeting, type Spot, says } from './meeting.ts';
import { type Stretcher, stretcher, stretchesOf } from './stretches.ts';

/** The order of the classifier's outputs. */
export const SPOTTER_LABELS = ['task', 'neither', 'decision'] as const;

/** In tokens: what is scored in one pass, and what is read on each side for its sake. */
const READING = { scored: 190, before: 40, after: 20 };

/** A DeBERTa with our adapter, which hears in English speech where work is taken on and where something is settled. */
export class Spotter {
  private constructor(
    private readonly config: DebertaConfig,
    private readonly stretcher: Stretcher,
    private readonly embed: (tokens: readonly number[]) => Float32Array,
    private readonly session: Session,
  ) {}

  /** `model` is the base of an adapter whose card names none. */
  static async load(options: Task & Compute & { adapter: string; model: string }): Promise<Spotter> {
    const adapter = loadAdapter(options.adapter);
    const checkpoint = new Checkpoint(await resolveModel(adapter.card?.base ?? options.model, options));
    const config = debertaConfig(checkpoint);
    const session = await buildSession(checkpoint, { ...options, adapter }, (net) => ({
      logits: spanLogits(net, config, spanLayers(config)),
    }));
    return new Spotter(config, stretcher(checkpoint), debertaEmbedder(checkpoint), session);
  }

  /** One for each sentence of the meeting, in order. */
  async spots(meeting: Meeting, { signal, onProgress }: Task = {}): Promise<Spot[]> {
    const sentences = meeting.lines.flatMap((line) => line.sentences);
    const spots = sentences.map((): Spot => ({ action: 0, decision: 0 }));
    const stretches = stretchesOf(this.stretcher.tokenize(sentences), READING);
    for (const [done, { read, scored }] of stretches.entries()) {
      signal?.throwIfAborted();
      onProgress?.({ stage: 'Listening for tasks and decisions', done, total: stretches.length });
      const { tokens, spans } = this.stretcher.join(read);
      const { logits } = await this.session.run(spanFeeds(this.config, this.embed(tokens), spans));
      for (const said of scored) {
        const row = read.indexOf(said) * SPOTTER_LABELS.length;
        const [task, neither, decision] = SPOTTER_LABELS.map((_, label) => Math.exp(logits!.data[row + label]!));
        const total = task! + neither! + decision!;
        // "I'll move the meeting to nine" both settles and takes on, but a sentence has one label.
        const action = task! + (says(meeting, said, 'promise') ? decision! : 0);
        spots[said.at] = { action: action / total, decision: decision! / total };
      }
    }
    return spots;
  }

  release(): Promise<void> {
    return this.session.release();
  }
}
