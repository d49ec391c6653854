import { setTimeout } from 'node:timers/promises';
import type OpenAI from 'openai';
import { z } from 'zod';
import { ModelError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import { serverClient, serverKey } from './server-client.ts';
import { PassingError, ReplyError, RequestError, serverFailure, TooLongError } from './server-failures.ts';

export type ServerOptions = {
  url: string;
  model: string;
  /** The tokens that the server allows for a request and its reply. */
  context: number;
  /** Seconds allowed for one reply. */
  timeout: number;
  /** Seconds before the first retry, doubled for each later one. Default: 1. */
  pause?: number;
};

/** A request whose reply is JSON of a known shape. */
export type Prompt<Reply> = { instructions: string; text: string; reply: z.ZodType<Reply> };

const ATTEMPTS = 4;
/** A server that asks for a longer wait is reported, not waited for. */
const LONGEST_WAIT = 120;
/** Room is always left for the least. The most is for models that reason before they reply. */
const REPLY_TOKENS = { least: 700, most: 8192 };
/** What a chat template adds around two messages. */
const TEMPLATE_TOKENS = 100;
/** The first attempt is repeatable. Repeating a bad reply would be no use. */
const RETRY_TEMPERATURE = 0.5;

/** Parameters that some servers refuse, and the words by which they say so. OpenAI's newer models want the last one. */
const OPTIONAL = {
  response_format: /response.?format|json.?schema|structured output|grammar/i,
  temperature: /temperature/i,
  max_tokens: /max_tokens/i,
  max_completion_tokens: /max_(?:completion_)?tokens/i,
};

const completionSchema = z.object({
  choices: z.tuple(
    [z.object({ finish_reason: z.string().nullish(), message: z.object({ content: z.string().nullish() }) })],
    z.unknown(),
  ),
  usage: z.object({ prompt_tokens: z.number().nullish() }).nullish(),
});

/** Errs high, since the server's tokenizer is unknown: three letters or spaces a token, and one for any other byte. */
export function mostTokens(text: string): number {
  const others = text.replace(/[a-z ]/gi, '');
  return Math.ceil((text.length - others.length) / 3) + Buffer.byteLength(others);
}

/** An OpenAI-compatible server. A call gives a whole, well-formed reply or throws; nothing in between. */
export class ServerChat {
  private readonly key = serverKey();
  private readonly client: OpenAI;
  /** For messages. The rest of an address may hold a secret. */
  private readonly name: string;
  private readonly refused = new Set<string>();

  constructor(private readonly options: ServerOptions) {
    const url = new URL(options.url);
    this.client = serverClient(url, this.key);
    this.name = `The server at ${url.host}`;
  }

  async ask<Reply>(prompt: Prompt<Reply>, { signal, onProgress }: Task = {}): Promise<Reply> {
    let temperature = 0;
    for (let attempt = 1; ; ) {
      try {
        return this.read(await this.request(prompt, temperature, signal), prompt);
      } catch (error) {
        if (error instanceof RequestError && this.dropRefused(error.message)) continue;
        if (!(error instanceof PassingError)) throw error;
        const seconds = error.seconds ?? (this.options.pause ?? 1) * 2 ** (attempt - 1);
        if (seconds > LONGEST_WAIT)
          throw new ModelError(`${error.message} It asks for a wait of ${Math.ceil(seconds)} s.`);
        if (attempt++ === ATTEMPTS) throw new ModelError(`${error.message} It was tried ${ATTEMPTS} times.`);
        if (error instanceof ReplyError) temperature = RETRY_TEMPERATURE;
        onProgress?.({ stage: 'Trying the server again', done: 0, total: 0, detail: error.message });
        await setTimeout(1000 * seconds, undefined, { signal });
      }
    }
  }

  private async request(
    { instructions, text, reply }: Prompt<unknown>,
    temperature: number,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const { model, context, timeout } = this.options;
    const room = Math.min(context - mostTokens(instructions + text) - TEMPLATE_TOKENS, REPLY_TOKENS.most);
    if (room < REPLY_TOKENS.least)
      throw new TooLongError(
        `A context of ${context} tokens is too small for one request. Raise it on the server and with --llm-context.`,
      );
    const { $schema: _, ...schema } = z.toJSONSchema(reply);
    const takes = (parameter: keyof typeof OPTIONAL): boolean => !this.refused.has(parameter);
    const body: OpenAI.ChatCompletionCreateParamsNonStreaming = {
      model,
      messages: [
        { role: 'system', content: instructions },
        { role: 'user', content: text },
      ],
      ...(takes('temperature') && { temperature }),
      ...(takes('max_tokens')
        ? { max_tokens: room }
        : takes('max_completion_tokens') && { max_completion_tokens: room }),
      ...(takes('response_format') && {
        response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
      }),
    };
    // The client reports its own time limit and a failure to connect alike, so that limit is set to be the later one.
    const milliseconds = Math.ceil(1000 * timeout);
    const deadline = AbortSignal.timeout(milliseconds);
    const limits = { signal: signal ? AbortSignal.any([signal, deadline]) : deadline, timeout: 2 * milliseconds };
    try {
      return await this.client.chat.completions.create(body, limits);
    } catch (error) {
      signal?.throwIfAborted();
      if (!deadline.aborted) throw serverFailure(error, this.name, this.key);
      throw new PassingError(`${this.name} gave no reply within ${timeout} s, the limit that --llm-timeout sets.`);
    }
  }

  private read<Reply>(response: unknown, prompt: Prompt<Reply>): Reply {
    const { data } = completionSchema.safeParse(response);
    if (!data) throw new ReplyError(`${this.name} sent something other than a chat completion.`);
    const [{ finish_reason: ending, message }] = data.choices;
    // Every word takes a token at least. Ollama cuts a long request short, and this count is the only sign.
    const tokensRead = data.usage?.prompt_tokens;
    if (tokensRead && tokensRead < prompt.text.split(/\s+/).length)
      throw new TooLongError(
        `${this.name} read only ${tokensRead} tokens of a request. Give its context size with --llm-context.`,
      );
    if (ending === 'length')
      throw new TooLongError(
        `${this.name} cut its reply off. The model may be repeating itself, or need a larger --llm-context.`,
      );
    if (ending === 'content_filter')
      throw new ModelError(`${this.name} withheld its reply: its content filter objected.`);
    const { data: reply, error } = prompt.reply.safeParse(jsonIn(message.content ?? ''));
    if (!error) return reply;
    const fault = error.issues.find(({ code }) => code === 'custom')?.message ?? 'is not in the form asked for';
    throw new ReplyError(`${this.name} sent a reply that ${fault}.`);
  }

  /** Whether the complaint names a parameter that can be left out from now on. */
  private dropRefused(complaint: string): boolean {
    const named = Object.entries(OPTIONAL).find(([name, words]) => !this.refused.has(name) && words.test(complaint));
    if (named) this.refused.add(named[0]);
    return named !== undefined;
  }
}

/** A server that does not enforce the schema may put reasoning, a greeting or a code fence around the object. */
function jsonIn(content: string): unknown {
  const reply = content.split('</think>').at(-1)!;
  try {
    return JSON.parse(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}
