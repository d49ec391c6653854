import { APIError } from 'openai';
import { errorCode, ModelError } from '../core/errors.ts';

/** The request or its reply did not fit the model's context. Less speech at a time may. */
export class TooLongError extends ModelError {}

/** A failure that another attempt may not meet. */
export class PassingError extends ModelError {
  constructor(
    message: string,
    /** How long the server asked to be left alone. */
    readonly seconds?: number,
  ) {
    super(message);
  }
}

/** The server answered, with something that cannot be used. */
export class ReplyError extends PassingError {}

/** The server refused a request as it was put. */
export class RequestError extends ModelError {}

const TOO_LONG = /context[ _](?:size|length|window)|(?:prompt|input) is too long/i;
const QUOTED_LETTERS = 300;

/** What the client threw, in words for the user. The original is left behind, since it may hold the key. */
export function serverFailure(error: unknown, server: string, key: string | undefined): ModelError {
  const quote = (text: string): string =>
    (key ? text.replaceAll(key, '[key]') : text).replace(/\s+/g, ' ').slice(0, QUOTED_LETTERS).replace(/\.$/, '');
  if (error instanceof SyntaxError) return new ReplyError(`${server} sent a reply that is not JSON.`);
  if (!(error instanceof APIError) || error.status === undefined)
    return new PassingError(`${server} could not be reached, or broke off (${quote(rootCause(error))}).`);

  const { status, headers, code, message } = error;
  const said = `(${quote(message)})`;
  if (status < 400)
    return new ModelError(
      `${server} redirects, and minuta sends a meeting only where it was told to. Give --llm the final address.`,
    );
  // Servers quote part of the key that they refuse.
  if (status === 401 || status === 403) {
    const advice = key ? 'Check MINUTA_LLM_KEY.' : 'If it needs a key, set MINUTA_LLM_KEY.';
    return new ModelError(`${server} refused access (${status}). ${advice}`);
  }
  if (status === 404)
    return new ModelError(
      `${server} has no such model or path ${said}. Check --model, and that --llm ends as the server expects, usually in /v1.`,
    );
  if (status === 413 || (status !== 429 && TOO_LONG.test(message)))
    return new TooLongError(`${server} found the request too long ${said}. Give its context size with --llm-context.`);
  if (code !== 'insufficient_quota' && (status === 408 || status === 429 || status >= 500)) {
    const what = status === 429 ? 'limits the rate of requests' : 'failed';
    return new PassingError(`${server} ${what} ${said}.`, secondsAsked(headers?.get('retry-after')));
  }
  return new RequestError(`${server} refused the request ${said}.`);
}

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? rootCause(error.cause) : error.message || errorCode(error) || error.name;
}

/** `Retry-After` is a number of seconds or a date. */
function secondsAsked(header: string | null | undefined): number | undefined {
  const seconds = header && /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header ?? '') - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 0);
}
