import type { Task } from '../core/progress.ts';
import { type BeamOptions, type BeamStep, beamSearch } from '../decode/beam.ts';
import { MASKED } from '../nn/attention.ts';
import { integers } from '../nn/graph.ts';
import type { Feeds, Session } from '../nn/runtime.ts';
import { type BartConfig, bartConfig, bartDecoder, bartLogits } from './bart.ts';
import { chunksApart, encodeSources, jointBias, type Source, sourceFeeds } from './bart-source.ts';
import { type CacheShape, cacheInputs, cacheOutputs, KeyValueCache } from './cache.ts';
import type { Checkpoint } from './checkpoint.ts';
import { buildSession, type NetworkOptions } from './network.ts';
import type { Floats } from './safetensors.ts';
import { sequenceInput } from './sequences.ts';

/** A BART that writes for several sources at once. */
export class Seq2Seq {
  private readonly shape: CacheShape;

  private constructor(
    readonly config: BartConfig,
    readonly embed: (tokens: readonly number[]) => Float32Array,
    private readonly encoder: Session,
    private readonly decoder: Session,
  ) {
    const heads = config.decoder_attention_heads;
    this.shape = { layers: config.decoder_layers, heads, size: config.d_model / heads };
  }

  static async load(checkpoint: Checkpoint, options: NetworkOptions): Promise<Seq2Seq> {
    const config = bartConfig(checkpoint);
    const encoder = await buildSession(checkpoint, options, (net) => cacheOutputs(encodeSources(net, config)));
    const decoder = await buildSession(checkpoint, options, (net) => {
      const { graph } = net;
      const source = cacheInputs(graph, 'source', config.decoder_layers);
      const past = cacheInputs(graph, 'past', config.decoder_layers);
      const target = sequenceInput(graph, 'target');
      const { hidden, added } = bartDecoder(net, config, target, source, past, graph.input('target.mask'));
      return { logits: bartLogits(net, config, hidden), ...cacheOutputs(added) };
    });
    return new Seq2Seq(config, checkpoint.tensor(`${config.embedding}.weight`).read, encoder, decoder);
  }

  /**
   * A source's beams are the tokens of one row. They share its keys and one cache, in which a mask shows each beam
   * its own ancestors, so nothing is copied when beams change places.
   */
  async generate(
    sources: readonly Source[],
    options: Omit<BeamOptions, 'startToken' | 'endToken'> & Task,
  ): Promise<number[][]> {
    const { d_model, decoder_start_token_id, eos_token_id } = this.config;
    const { beams, maxLength, onProgress } = options;
    const encoded = await this.encode(sources, options);
    const past = new KeyValueCache(this.shape, sources.length);
    const batch = [sources.length, beams];
    const itself = Array.from({ length: beams }, (_, beam) => [beam]);
    let ancestors: number[][] = Array.from({ length: sources.length * beams }, () => []);

    const step: BeamStep = async (tokens, parents) => {
      const position = past.lengths[0]! / beams;
      onProgress?.({ stage: 'Writing', done: position, total: maxLength });
      const cached = past.feeds('past');
      const outputs = await this.decoder.run({
        ...encoded,
        ...cached,
        'past.mask': showOnly(
          parents.map((parent) => ancestors[parent]!),
          beams,
          cached['past.mask']!.dims[3]!,
        ),
        'target.mask': showOnly(itself, beams, beams),
        'target.embeddings': { data: this.embed(tokens), dims: [...batch, d_model] },
        'target.positions': integers(new Array(tokens.length).fill(position), batch),
      });
      past.append(outputs, new Array(sources.length).fill(beams));
      ancestors = parents.map((parent, row) => [...ancestors[parent]!, position * beams + (row % beams)]);
      return outputs.logits!.data;
    };
    return beamSearch(step, sources.length, { ...options, startToken: decoder_start_token_id, endToken: eos_token_id });
  }

  async release(): Promise<void> {
    await Promise.all([this.encoder.release(), this.decoder.release()]);
  }

  /** One chunk at a time, straight into its place: the keys of the paper's 63 chunks take 3 GB, too much to hold twice. */
  private async encode(sources: readonly Source[], { signal, onProgress }: Task): Promise<Feeds> {
    const [{ layers, heads, size }, width] = [this.shape, this.config.d_model];
    const lengths = sources.map(({ source }) => source.length / width);
    const [longest, total] = [Math.max(...lengths), lengths.reduce((sum, length) => sum + length)];
    const joined = Array.from({ length: 2 * layers }, () => new Float32Array(sources.length * longest * width));
    let done = 0;
    for (const [row, source] of sources.entries()) {
      let start = 0;
      for (const chunk of chunksApart(source, width)) {
        signal?.throwIfAborted();
        onProgress?.({ stage: 'Reading the meeting', done, total });
        const outputs = await this.encoder.run(sourceFeeds([chunk], width));
        const tokens = chunk.source.length / width;
        for (const [at, buffer] of joined.entries()) {
          for (let head = 0; head < heads; head++) {
            const part = outputs[`added.${at}`]!.data.subarray(head * tokens * size, (head + 1) * tokens * size);
            buffer.set(part, ((row * heads + head) * longest + start) * size);
          }
        }
        start += tokens;
        done += tokens;
      }
    }
    const dims = [sources.length, heads, longest, size];
    return {
      ...Object.fromEntries(joined.map((data, at) => [`source.${at}`, { data, dims }])),
      'source.mask': { data: jointBias(sources, width, longest), dims: [sources.length, 1, 1, longest] },
    };
  }
}

/** A mask that lets each beam see only its `places` among `length`: [sources, 1, beams, length]. */
function showOnly(places: readonly number[][], beams: number, length: number): Floats {
  const data = new Float32Array(places.length * length).fill(MASKED);
  for (const [row, own] of places.entries()) for (const place of own) data[row * length + place] = 0;
  return { data, dims: [places.length / beams, 1, beams, length] };
}
