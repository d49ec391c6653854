import type { Task } from '../core/progress.ts';
import { type BeamOptions, type BeamStep, beamSearch } from '../decode/beam.ts';
import { type SampleOptions, sampleSequences } from '../decode/sample.ts';
import { MASKED } from '../nn/attention.ts';
import { integers, op } from '../nn/graph.ts';
import type { Feeds, Session } from '../nn/runtime.ts';
import { type BartConfig, bartConfig, bartDecoder, bartLogits } from './bart.ts';
import { chunksApart, encodeSources, jointBias, type Source, sourceFeeds } from './bart-source.ts';
import { type CacheShape, cacheInputs, cacheOutputs, KeyValueCache } from './cache.ts';
import type { Checkpoint } from './checkpoint.ts';
import { buildSession, type NetworkOptions } from './network.ts';
import type { Floats } from './safetensors.ts';
import { sequenceInput } from './sequences.ts';

type Marks = 'startToken' | 'endToken';

/** A BART that writes for several sources at once. */
export class Seq2Seq {
  private constructor(
    readonly config: BartConfig,
    private readonly shape: CacheShape,
    readonly embed: (tokens: readonly number[]) => Float32Array,
    private readonly encoder: Session,
    private readonly decoder: Session,
  ) {}

  static async load(checkpoint: Checkpoint, options: NetworkOptions): Promise<Seq2Seq> {
    const config = bartConfig(checkpoint);
    const heads = config.decoder_attention_heads;
    const shape = { layers: config.decoder_layers, heads, size: config.d_model / heads, precision: options.precision };
    const encoder = await buildSession(checkpoint, options, (net) => cacheOutputs(encodeSources(net, config), shape));
    const decoder = await buildSession(checkpoint, options, (net) => {
      const { graph } = net;
      const source = cacheInputs(graph, 'source', shape);
      const past = cacheInputs(graph, 'past', shape);
      const target = sequenceInput(graph, 'target');
      const { hidden, added } = bartDecoder(net, config, target, source, past, graph.input('target.mask'));
      return { scores: op('LogSoftmax', [bartLogits(net, config, hidden)]), ...cacheOutputs(added, shape) };
    });
    return new Seq2Seq(config, shape, checkpoint.tensor(`${config.embedding}.weight`).read, encoder, decoder);
  }

  async generate(sources: readonly Source[], options: Omit<BeamOptions, Marks> & Task): Promise<number[][]> {
    return beamSearch(await this.stepper(sources, options), sources.length, { ...options, ...this.marks });
  }

  async sample(source: Source, options: Omit<SampleOptions, Marks> & Task): Promise<number[][]> {
    return sampleSequences(await this.stepper([source], options), { ...options, ...this.marks });
  }

  private get marks(): Pick<BeamOptions, Marks> {
    return { startToken: this.config.decoder_start_token_id, endToken: this.config.eos_token_id };
  }

  /**
   * A source's beams are the tokens of one row. They share its keys and one cache, in which a mask shows each beam
   * its own ancestors, so nothing is copied when beams change places. Most branches die soon, and new tokens take their places.
   */
  private async stepper(
    sources: readonly Source[],
    options: Pick<BeamOptions, 'beams' | 'maxLength'> & Task,
  ): Promise<BeamStep> {
    const { d_model } = this.config;
    const { beams, maxLength, onProgress } = options;
    const encoded = await this.encode(sources, options);
    const past = new KeyValueCache(this.shape, sources.length);
    const batch = [sources.length, beams];
    const itself = Array.from({ length: beams }, (_, beam) => [beam]);
    let ancestors: number[][] = Array.from({ length: sources.length * beams }, () => []);

    return async (tokens, parents) => {
      const inherited = parents.map((parent) => ancestors[parent]!);
      const position = inherited[0]!.length;
      onProgress?.({ stage: 'Writing', done: position, total: maxLength });
      const cached = past.feeds('past');
      const outputs = await this.decoder.run({
        ...encoded,
        ...cached,
        'past.mask': showOnly(inherited, beams, cached['past.mask']!.dims[3]!),
        'target.mask': showOnly(itself, beams, beams),
        'target.embeddings': { data: this.embed(tokens), dims: [...batch, d_model] },
        'target.positions': integers(new Array(tokens.length).fill(position), batch),
      });
      const places = sources.map((_, row) => freePlaces(inherited.slice(row * beams, (row + 1) * beams)));
      past.put(
        outputs,
        places.flatMap((own, row) => own.map((to, from) => ({ source: row, from, row, to, count: 1 }))),
      );
      ancestors = places.flat().map((place, at) => [...inherited[at]!, place]);
      return outputs.scores!.data;
    };
  }

  async release(): Promise<void> {
    await Promise.all([this.encoder.release(), this.decoder.release()]);
  }

  /** One chunk at a time, straight into its place: the keys of the paper's 63 chunks take 1.6 GB, too much to hold twice. */
  private async encode(sources: readonly Source[], { signal, onProgress }: Task): Promise<Feeds> {
    const width = this.config.d_model;
    const lengths = sources.map(({ source }) => source.length / width);
    const [longest, total] = [Math.max(...lengths), lengths.reduce((sum, length) => sum + length)];
    const joined = new KeyValueCache(this.shape, sources.length);
    joined.reserve(longest);
    let done = 0;
    for (const [row, source] of sources.entries()) {
      for (const chunk of chunksApart(source, width)) {
        signal?.throwIfAborted();
        onProgress?.({ stage: 'Reading the meeting', done, total });
        const outputs = await this.encoder.run(sourceFeeds([chunk], width));
        const count = chunk.source.length / width;
        joined.put(outputs, [{ source: 0, from: 0, row, to: joined.lengths[row]!, count }]);
        done += count;
      }
    }
    return {
      ...joined.feeds('source'),
      'source.mask': { data: jointBias(sources, width, longest), dims: [sources.length, 1, 1, longest] },
    };
  }
}

/** A place in the cache for each of a source's beams, among those that hold no beam's ancestor. */
function freePlaces(ancestors: readonly number[][]): number[] {
  const taken = new Set(ancestors.flat());
  const free: number[] = [];
  for (let place = 0; free.length < ancestors.length; place++) if (!taken.has(place)) free.push(place);
  return free;
}

/** A mask that lets each beam see only its `places` among `length`: [sources, 1, beams, length]. */
function showOnly(places: readonly number[][], beams: number, length: number): Floats {
  const data = new Float32Array(places.length * length).fill(MASKED);
  for (const [row, own] of places.entries()) for (const place of own) data[row * length + place] = 0;
  return { data, dims: [places.length / beams, 1, beams, length] };
}
