import OpenAI, { type ClientOptions } from 'openai';
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import { InputError } from '../core/errors.ts';

const LOOPBACK = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
/** The longest reply that minuta asks for is a hundredth of this. */
const MOST_REPLY_BYTES = 8 * 2 ** 20;

/** The key for the server, if there is one. No message repeats it. */
export function serverKey(): string | undefined {
  const key = process.env.MINUTA_LLM_KEY?.trim();
  if (key && !/^[!-~]+$/.test(key))
    throw new InputError('MINUTA_LLM_KEY holds a space, line break or other character that no key has.');
  return key || undefined;
}

/** A client that talks to `url` and nowhere else, sends no secret but `key`, and neither logs nor retries. */
export function serverClient(url: URL, key: string | undefined): OpenAI {
  const dispatcher = dispatcherFor(url);
  // The client would add keys and headers from OPENAI_* variables, which are meant for another service.
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    'user-agent': 'minuta',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const send: ClientOptions['fetch'] = async (address, { method, body, signal } = {}) => {
    const reply = await fetch(String(address), {
      method,
      body: String(body),
      signal,
      headers,
      dispatcher,
      redirect: 'manual',
    });
    return new Response(await reply.text(), { status: reply.status, headers: [...reply.headers] });
  };
  // People give a server's address, its base path or the whole endpoint.
  const path = url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '') || '/v1';
  return new OpenAI({
    baseURL: url.origin + path,
    defaultQuery: Object.fromEntries(url.searchParams),
    apiKey: 'replaced by the headers above',
    fetch: send,
    maxRetries: 0,
    logLevel: 'off',
  });
}

/** HTTPS passes through a proxy sealed. Plain HTTP would show it the meeting and the key, and so goes direct. */
function dispatcherFor({ protocol, hostname }: URL): Dispatcher {
  // The caller's own time limit covers the whole exchange.
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MOST_REPLY_BYTES };
  if (protocol === 'http:' || LOOPBACK.test(hostname)) return new Agent(limits);
  try {
    return new EnvHttpProxyAgent(limits);
  } catch {
    throw new InputError('HTTPS_PROXY and HTTP_PROXY must be addresses such as http://proxy.example.com:8080.');
  }
}
