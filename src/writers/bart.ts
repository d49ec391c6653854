import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import { packageFile } from '../core/paths.ts';
import type { Task } from '../core/progress.ts';
import { seededRandom } from '../core/random.ts';
import type { Language } from '../core/types.ts';
import type { BeamOptions } from '../decode/beam.ts';
import { type Card, type Generation, loadAdapter } from '../models/adapter.ts';
import { type BartConfig, bartConfig } from '../models/bart.ts';
import type { Source } from '../models/bart-source.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { paperModel } from '../models/hub/known.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import type { Compute } from '../models/network.ts';
import { Seq2Seq } from '../models/seq2seq.ts';
import { Tokenizer } from '../models/tokenizer.ts';

export type BartRole = 'summarizer' | 'answerer';

/** All that building BART's input takes, in training and in use alike. */
export type Reader = { config: BartConfig; tokenizer: Tokenizer; embed(tokens: readonly number[]): Float32Array };

export function readerOf(checkpoint: Checkpoint): Reader {
  const config = bartConfig(checkpoint);
  return { config, tokenizer: new Tokenizer(checkpoint), embed: checkpoint.tensor(`${config.embedding}.weight`).read };
}

export function requireEnglish(language: Language): void {
  if (language !== 'en')
    throw new InputError("The paper's method knows only English. Use the default method for this meeting.");
}

/** The limits for an adapter whose card gives none. The answerer's are SegEnc's. */
export const GENERATION: Record<BartRole, Generation> = {
  summarizer: { beams: 4, minLength: 0, maxLength: 768, lengthPenalty: 2, noRepeatNgram: 3 },
  answerer: { beams: 4, minLength: 0, maxLength: 256, lengthPenalty: 1, noRepeatNgram: 3 },
};

const TEMPERATURE = 0.7;

export type BartOptions = Task & { model?: string; adapter?: string } & Compute;

/** BART with one of the papers' adapters. Its weights are loaded when it first writes. */
export class BartWriter {
  private network: Seq2Seq | undefined;

  private constructor(
    readonly reader: Reader,
    readonly card: Card | undefined,
    /** Changes whenever the adapter or the model does. */
    readonly fingerprint: string,
    private readonly generation: Generation,
    private readonly loadNetwork: (task: Task) => Promise<Seq2Seq>,
  ) {}

  static async load(role: BartRole, options: BartOptions): Promise<BartWriter> {
    const folder = options.adapter ?? packageFile('adapters', role);
    if (!existsSync(folder)) throw new InputError(`There is no adapter at ${folder}.`);
    const adapter = loadAdapter(folder);
    const { card } = adapter;
    if (card && card.recipe !== role) {
      throw new InputError(
        `${folder} was trained as the ${card.recipe}, and the paper's method needs the ${role} here.`,
      );
    }
    const checkpoint = new Checkpoint(await resolveModel(options.model ?? card?.base ?? paperModel, options));
    const { precision, threads, device } = options;
    return new BartWriter(
      readerOf(checkpoint),
      card,
      `${checkpoint.files.fingerprint} ${adapter.fingerprint} ${precision}`,
      card?.generation ?? GENERATION[role],
      (task) => Seq2Seq.load(checkpoint, { ...task, adapter, precision, threads, device }),
    );
  }

  /** The limits of the card, with these in their place. */
  generationWith(limits: Partial<Generation>): Generation {
    return { ...this.generation, ...limits };
  }

  async write(
    source: Source,
    limits: Partial<Generation> = {},
    task: Task & Pick<BeamOptions, 'filters'> = {},
  ): Promise<string> {
    this.network ??= await this.loadNetwork(task);
    const [tokens] = await this.network.generate([source], { ...task, ...this.decoding(limits), earlyStopping: true });
    return this.textOf(tokens!);
  }

  /** As many sampled drafts as `limits` has beams. The seed is fixed, so a meeting always gets the same ones. */
  async draft(
    source: Source,
    limits: Partial<Generation>,
    task: Task & Pick<BeamOptions, 'filters'> = {},
  ): Promise<string[]> {
    this.network ??= await this.loadNetwork(task);
    const sampling = { temperature: TEMPERATURE, random: seededRandom(0) };
    const drafts = await this.network.sample(source, { ...task, ...this.decoding(limits), ...sampling });
    return drafts.map((tokens) => this.textOf(tokens));
  }

  private decoding(limits: Partial<Generation>): Generation & Pick<BeamOptions, 'forcedFirstToken'> {
    const { config } = this.reader;
    const generation = this.generationWith(limits);
    const maxLength = Math.min(generation.maxLength, config.max_position_embeddings);
    return { ...generation, maxLength, forcedFirstToken: config.bos_token_id };
  }

  private textOf(tokens: readonly number[]): string {
    const { tokenizer } = this.reader;
    return tokenizer.decode(tokens.filter((token) => !tokenizer.isControl(token))).trim();
  }
}
