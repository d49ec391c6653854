import { type BeamOptions, type BeamStep, beamSearch } from '../decode/beam.ts';
import type { Session } from '../nn/runtime.ts';
import { type BartConfig, bartConfig, bartDecoder, bartEncoder, bartLogits } from './bart.ts';
import { cacheInputs, cacheOutputs, KeyValueCache } from './cache.ts';
import type { Checkpoint } from './checkpoint.ts';
import { buildSession, type NetworkOptions } from './network.ts';
import { paddingMask, padSequences, sequenceInput } from './sequences.ts';

/** A BART that writes for several sources at once. */
export class Seq2Seq {
  private constructor(
    readonly config: BartConfig,
    readonly embed: (tokens: readonly number[]) => Float32Array,
    private readonly encoder: Session,
    private readonly decoder: Session,
  ) {}

  static async load(checkpoint: Checkpoint, options: NetworkOptions): Promise<Seq2Seq> {
    const config = bartConfig(checkpoint);
    const encoder = await buildSession(checkpoint, options, (net) =>
      cacheOutputs(bartEncoder(net, config, sequenceInput(net.graph, 'source'), net.graph.input('padding'))),
    );
    const decoder = await buildSession(checkpoint, options, (net) => {
      const source = cacheInputs(net.graph, 'source', config.decoder_layers, { shared: true });
      const past = cacheInputs(net.graph, 'past', config.decoder_layers);
      const { hidden, added } = bartDecoder(net, config, sequenceInput(net.graph, 'target'), source, past);
      return { logits: bartLogits(net, config, hidden), ...cacheOutputs(added) };
    });
    return new Seq2Seq(config, checkpoint.tensor(`${config.embedding}.weight`).read, encoder, decoder);
  }

  /** Each source is embeddings, [tokens, width]. */
  async generate(sources: Float32Array[], options: Omit<BeamOptions, 'startToken' | 'endToken'>): Promise<number[][]> {
    const {
      d_model,
      decoder_layers,
      decoder_attention_heads: heads,
      decoder_start_token_id,
      eos_token_id,
    } = this.config;
    const shape = { layers: decoder_layers, heads, size: d_model / heads };
    const padded = padSequences('source', sources, d_model);
    const source = new KeyValueCache(shape, sources.length);
    source.append(await this.encoder.run({ ...padded.feeds, padding: paddingMask(padded) }), padded.lengths);

    const rows = sources.length * options.beams;
    let [past, spare] = [new KeyValueCache(shape, rows), new KeyValueCache(shape, rows)];
    const step: BeamStep = async (tokens, parents) => {
      for (const [row, parent] of parents.entries()) spare.copyRow(row, past, parent);
      [past, spare] = [spare, past];
      const target = padSequences(
        'target',
        tokens.map((token) => this.embed([token])),
        d_model,
        past.lengths,
      );
      const outputs = await this.decoder.run({ ...target.feeds, ...source.feeds('source'), ...past.feeds('past') });
      past.append(outputs, target.lengths);
      return outputs.logits!.data;
    };
    return beamSearch(step, sources.length, { ...options, startToken: decoder_start_token_id, endToken: eos_token_id });
  }

  async release(): Promise<void> {
    await Promise.all([this.encoder.release(), this.decoder.release()]);
  }
}
