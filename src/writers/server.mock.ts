import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type OpenAI from 'openai';
import { listen } from '../models/hub/hub.mock.ts';

export type Heard = {
  path: string | undefined;
  headers: IncomingHttpHeaders;
  body: OpenAI.ChatCompletionCreateParamsNonStreaming;
  /** The user's message. */
  asked: string;
};

export type Responder = (response: ServerResponse, heard: Heard) => void;

/** A chat server on loopback. Each request goes to the next responder, and the last takes all that remain. */
export async function chatServer(...responders: Responder[]): Promise<{ url: string; requests: Heard[] }> {
  const requests: Heard[] = [];
  const { url } = await listen(async (request, response) => {
    const body: Heard['body'] = JSON.parse(await text(request));
    const heard = { path: request.url, headers: request.headers, body, asked: String(body.messages.at(-1)?.content) };
    (responders[requests.push(heard) - 1] ?? responders.at(-1)!)(response, heard);
  });
  return { url, requests };
}

export function sends(status: number, body: unknown, headers: Record<string, string> = {}): Responder {
  return (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(typeof body === 'string' ? body : JSON.stringify(body));
}

export function says(reply: unknown, { ending = 'stop', tokensRead = 0 } = {}): Responder {
  const content = typeof reply === 'string' || reply === null ? reply : JSON.stringify(reply);
  return sends(200, {
    choices: [{ index: 0, finish_reason: ending, message: { role: 'assistant', content } }],
    usage: { prompt_tokens: tokensRead },
  });
}

export function refuses(status: number, message: string, headers: Record<string, string> = {}): Responder {
  return sends(status, { error: { message } }, headers);
}
