// What a submitter and a worker must agree on.

import { basename } from 'node:path';
import { Redis } from 'ioredis';
import * as z from 'zod';
import { untilAborted } from '../core/abort.ts';
import { digestOfJson } from '../core/digest.ts';
import { InputError, MinutaError } from '../core/errors.ts';
import { transcriptSchema } from '../core/schemas.ts';
import type { EngineOptions } from '../minutes/options.ts';
import { modelNames } from './fingerprint.ts';
import { bodySchema } from './job.ts';

/**
 * A job holds its transcript until a worker puts the outcome in its place.
 * The outcome is not the job's return value, because BullMQ copies that into a log that outlives the job.
 */
export const jobDataSchema = z.union([
  z.object({ transcript: transcriptSchema, settings: z.record(z.string(), z.unknown()) }),
  z.object({ body: bodySchema }),
  z.object({ refusal: z.string() }),
]);
export type JobData = z.infer<typeof jobDataSchema>;

/** Each choice of models has its own queue, so no worker writes with the wrong one. Folders may lie anywhere. */
export function queueName(engine: EngineOptions): string {
  const { precision = 'int8', llm, language } = engine;
  const names = modelNames(engine).map((name) => name && basename(name));
  return `minuta-${digestOfJson([names, precision, Boolean(llm), language]).slice(0, 12)}`;
}

export type Connection = {
  client: Redis;
  /** The host and port. Messages show this and never the URL, which may hold a password. */
  address: string;
};

/** Fails at once if the server cannot be used now. After that, commands wait for it however long it is away. */
export async function connect(url: string, signal: AbortSignal, notify: (text: string) => void): Promise<Connection> {
  const address = addressOf(url);
  const client = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy: () => 500 });
  try {
    const connecting = new Promise((resolve, reject) => client.on('error', reject).connect().then(resolve, reject));
    await untilAborted(connecting, signal);
  } catch (error) {
    client.disconnect();
    signal.throwIfAborted();
    const reason = error instanceof Error ? error.message || 'no connection' : error;
    throw new MinutaError(`Cannot use the queue at ${address}: ${reason}`);
  }
  let isAway = false;
  client.on('reconnecting', () => {
    if (!isAway) notify(`Lost the queue at ${address}. Waiting for it to come back.`);
    isAway = true;
  });
  client.on('ready', () => {
    if (isAway) notify(`The queue at ${address} is back.`);
    isAway = false;
  });
  return { client, address };
}

function addressOf(url: string): string {
  try {
    const { protocol, host, pathname, username, password, hash } = new URL(url);
    decodeURIComponent(username + password);
    // An unescaped password would be cut at its / ? or #, and its start taken for the port.
    if (/^rediss?:$/.test(protocol) && host && /^\/?\d*$/.test(pathname) && !hash && !url.includes('?')) return host;
  } catch {
    // The parser's message quotes the URL.
  }
  throw new InputError(
    '--queue needs a URL such as redis://HOST:6379 or rediss://:PASSWORD@HOST:6380/0, with any sign in the password percent-encoded.',
  );
}
