import { z } from 'zod';
import { checkQuestion } from '../answers/question.ts';
import { DEFAULT_WINDOW } from '../condense/windows.ts';
import { InputError } from '../core/errors.ts';

export type MinutesOptions = {
  /** How much of the speech the writer reads, and how many notes it writes. `full` reads every word. Default: `standard`. */
  detail?: 'brief' | 'standard' | 'full';
  /** How a passage is fitted to its budget: by keeping anchor-rich sentences, or by pooling embeddings. Default: `sentences`. */
  condense?: 'sentences' | 'buckets';
  /** Sentences of context from which the next is reconstructed. Default: 8. */
  window?: number;
  /** How many times each token is scored, at most `window`. Time grows in proportion. Default: 2. */
  views?: number;
  /** The share of tokens that become anchors. Default: 0.064. */
  anchorRatio?: number;
  /** How the views' scores are combined. Default: `vote`. */
  aggregation?: 'vote' | 'average';
};

export type EngineOptions = {
  /** The writer: a Llama or SmolLM instruction model, by hub name or folder. Default: SmolLM3-3B with minuta's adapter. */
  model?: string;
  /** A folder with another LoRA adapter for the writer. */
  adapter?: string;
  /** A folder with another LoRA adapter for the reconstructor. */
  reconstructor?: string;
  /** What finds the speech relevant to a question: a BERT or RoBERTa sentence encoder, by hub name or folder. Default: all-MiniLM-L6-v2. */
  encoder?: string;
  /** `fp32` is the reference, and needs four times the memory. Default: `int8`. */
  precision?: 'int8' | 'fp32';
  /** Default: the cores that the process may use. */
  threads?: number;
};

export type MinutesSettings = Required<MinutesOptions>;

const DEFAULT_VIEWS = 2;

const questionSchema = z.string().transform(checkQuestion).optional();

const schema = z.object({
  detail: z.enum(['brief', 'standard', 'full']).default('standard'),
  condense: z.enum(['sentences', 'buckets']).default('sentences'),
  window: z.int().min(1).max(32).default(DEFAULT_WINDOW),
  views: z.int().min(1).optional(),
  anchorRatio: z.number().gt(0).max(1).default(0.064),
  aggregation: z.enum(['vote', 'average']).default('vote'),
});

/** Fills in the defaults, and refuses a mistake before any model is loaded. */
export function minutesSettings(options: MinutesOptions): MinutesSettings {
  const data = parse(schema, options);
  const { window, views = Math.min(DEFAULT_VIEWS, window) } = data;
  if (views > window)
    throw new InputError(`A window of ${window} sentences gives at most ${window} views, not ${views}.`);
  return { ...data, views };
}

export type CondenseSettings = {
  /** The most that the text may take, in tokens of OpenAI's `o200k_base`. */
  tokens: number;
  /** Keep what bears on this, and not what matters to the meeting as a whole. */
  query?: string;
};

export function condenseSettings({ tokens, query }: CondenseSettings): CondenseSettings {
  return parse(z.object({ tokens: z.int().min(1), query: questionSchema }), { tokens, query });
}

type AnchorChoices = 'window' | 'views' | 'anchorRatio' | 'aggregation';

export type ExplainChoices = Pick<MinutesOptions, AnchorChoices> & {
  /** Also show how relevant each utterance is to this. */
  question?: string;
  /** How many vectors the meeting is pooled into. Default: 1,024, as in the paper. */
  buckets?: number;
};

export type ExplainSettings = Pick<MinutesSettings, AnchorChoices> & { question?: string; buckets: number };

export function explainSettings(options: ExplainChoices): ExplainSettings {
  const own = z.object({ question: questionSchema, buckets: z.int().min(1).default(1024) });
  return { ...minutesSettings(options), ...parse(own, options) };
}

const engineSchema = z.object({
  model: z.string().optional(),
  adapter: z.string().optional(),
  reconstructor: z.string().optional(),
  encoder: z.string().optional(),
  precision: z.enum(['int8', 'fp32']).optional(),
  threads: z.int().min(1).max(1024).optional(),
});

export function checkEngineOptions(options: EngineOptions): EngineOptions {
  return parse(engineSchema, options);
}

function parse<T>(rules: z.ZodType<T>, options: unknown): T {
  const { data, error } = rules.safeParse(options);
  if (error) throw new InputError(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`).join(' '));
  return data;
}
