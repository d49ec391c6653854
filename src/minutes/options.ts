import { z } from 'zod';
import type { PaperAnswerOptions } from '../answers/paper.ts';
import { checkQuestion } from '../answers/question.ts';
import { DEFAULT_WINDOW } from '../condense/windows.ts';
import { checked } from '../core/checked.ts';
import { DEVICES, type Device } from '../core/devices.ts';
import { InputError } from '../core/errors.ts';
import { DETAILS, LANGUAGES, type Language } from '../core/types.ts';

export type MinutesOptions = {
  /** `paper` is Reconstruct before Summarize with BART. It writes only the summary, and suits meetings like those that its adapter was trained on. Default: `passages`. */
  method?: 'passages' | 'paper';
  /** How much of each passage the writer reads, and how many notes it writes. `full` reads every word. Default: `standard`. */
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
  /** The writer: a Llama or SmolLM instruction model, by hub name or folder. Default: SmolLM3-3B with minuta's adapter. With `llm`, the server's name for its model. */
  model?: string;
  /** The address of an OpenAI-compatible server whose `model` is to be the writer. The speech is sent there, with the key in `MINUTA_LLM_KEY`. */
  llm?: string;
  /** The tokens that the server allows for a request and its reply. Default: 4096. */
  llmContext?: number;
  /** Seconds allowed for one reply from the server. Default: 300. */
  llmTimeout?: number;
  /** The language into which the server translates minutes and answers, once they are checked. Needs `llm`. Default: the meeting's. */
  language?: Language;
  /** A folder with another LoRA adapter for the writer, or for BART with the paper's method. */
  adapter?: string;
  /** A folder with another LoRA adapter for the reconstructor. */
  reconstructor?: string;
  /** What finds the speech relevant to a question: a BERT or RoBERTa sentence encoder, by hub name or folder. Default: all-MiniLM-L6-v2. */
  encoder?: string;
  /** What judges whether a sentence follows from its speech: a folder with another adapter for the checker, or a DeBERTa-v3 entailment model by hub name or folder. */
  checker?: string;
  /** A folder with another LoRA adapter for the spotter, which finds tasks and decisions in English speech. */
  spotter?: string;
  /** A folder with another LoRA adapter for the picker, which finds the points that the notes are written from. */
  picker?: string;
  /** `fp32` is the reference, and needs four times the memory. Default: `int8`. */
  precision?: 'int8' | 'fp32';
  /** Default: the cores that the process may use. */
  threads?: number;
  /** An execution provider of ONNX Runtime. Default: `cpu`. */
  device?: Device;
};

export type MinutesSettings = Required<MinutesOptions>;

const DEFAULT_VIEWS = 2;

const questionSchema = z.string().transform(checkQuestion).optional();

const methodSchema = z.enum(['passages', 'paper']).default('passages');

const schema = z.object({
  method: methodSchema,
  detail: z.enum(DETAILS).default('standard'),
  condense: z.enum(['sentences', 'buckets']).default('sentences'),
  window: z.int().min(1).max(32).default(DEFAULT_WINDOW),
  views: z.int().min(1).optional(),
  anchorRatio: z.number().gt(0).max(1).default(0.064),
  aggregation: z.enum(['vote', 'average']).default('vote'),
});

/** Fills in the defaults, and refuses a mistake before any model is loaded. */
export function minutesSettings(options: MinutesOptions): MinutesSettings {
  const data = checked(schema, options);
  const { window, views = Math.min(DEFAULT_VIEWS, window) } = data;
  if (views > window)
    throw new InputError(`A window of ${window} sentences gives at most ${window} views, not ${views}.`);
  return { ...data, views };
}

export type AskChoices = PaperAnswerOptions & {
  /** `paper` is BART with Query-Utterance attention, for meetings like those that its adapter was trained on. Default: `passages`. */
  method?: 'passages' | 'paper';
};

const askSchema = z.object({
  method: methodSchema,
  beta: z.number().min(0).max(1).optional(),
  chunks: z.union([z.int().min(1), z.literal('all')]).optional(),
});

export function askSettings(options: AskChoices): AskChoices {
  const settings = checked(askSchema, options);
  if (settings.method !== 'paper' && (settings.beta ?? settings.chunks) !== undefined)
    throw new InputError('--beta and --chunks need --method paper.');
  return settings;
}

export type CondenseSettings = {
  /** The most that the text may take, in tokens of OpenAI's `o200k_base`. */
  tokens: number;
  /** Keep what bears on this, and not what matters to the meeting as a whole. */
  query?: string;
};

export function condenseSettings({ tokens, query }: CondenseSettings): CondenseSettings {
  return checked(z.object({ tokens: z.int().min(1), query: questionSchema }), { tokens, query });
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
  return { ...minutesSettings(options), ...checked(own, options) };
}

/** The message does not repeat the address, which may hold a secret. */
const serverAddress = z.string().refine((text) => {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}, 'expected an address such as http://localhost:11434/v1, with no user name or password; a key goes in MINUTA_LLM_KEY');

const engineSchema = z.object({
  model: z.string().optional(),
  llm: serverAddress.optional(),
  llmContext: z.int().min(2048).optional(),
  llmTimeout: z.number().positive().max(86_400).optional(),
  language: z.enum(LANGUAGES).optional(),
  adapter: z.string().optional(),
  reconstructor: z.string().optional(),
  encoder: z.string().optional(),
  checker: z.string().optional(),
  spotter: z.string().optional(),
  picker: z.string().optional(),
  precision: z.enum(['int8', 'fp32']).optional(),
  threads: z.int().min(1).max(1024).optional(),
  device: z.enum(DEVICES).optional(),
});

export function checkEngineOptions(options: EngineOptions): EngineOptions {
  const engine = checked(engineSchema, options);
  const { llm, model, adapter, language, llmContext, llmTimeout } = engine;
  if (llm && !model) throw new InputError('--llm needs --model, the name by which the server knows its model.');
  if (llm && adapter) throw new InputError('--adapter is for a model on this machine, and cannot be used with --llm.');
  if (!llm && language)
    throw new InputError("--language needs --llm. The built-in writer uses the meeting's language.");
  if (!llm && (llmContext || llmTimeout)) throw new InputError('--llm-context and --llm-timeout need --llm.');
  return engine;
}
