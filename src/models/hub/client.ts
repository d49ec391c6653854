import pRetry from 'p-retry';
import { type Dispatcher, EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { z } from 'zod';
import { InputError, ModelError, messageOf } from '../../core/errors.ts';
import { commitSchema, type Pin, pinSchema, selectFiles } from './pin.ts';

/** A failure that another attempt may not meet. */
export class ConnectionError extends ModelError {}

/** The hub, as one model's download sees it. */
export type Hub = {
  model: string;
  host: string;
  signal: AbortSignal | undefined;
  get: (path: string, headers?: Record<string, string>) => Promise<Response>;
};

/** Runs `work` with connections to the hub, and closes them afterwards. */
export async function withHub<T>(
  model: string,
  signal: AbortSignal | undefined,
  work: (hub: Hub) => Promise<T>,
): Promise<T> {
  if (/^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) {
    throw new ModelError(
      `${model} has to be downloaded, but HF_HUB_OFFLINE is set. Unset it and run: minuta models fetch ${model}`,
    );
  }
  const { origin, host, pathname } = endpoint();
  const authorization = authorizationHeader();
  const dispatcher = createDispatcher();
  const hub: Hub = {
    model,
    host,
    signal,
    async get(path, headers) {
      // `fetch` drops the authorization header at a redirect to another origin, such as the hub's file servers.
      const response = await fetch(`${origin}${pathname.replace(/\/+$/, '')}/${path}`, {
        headers: { 'user-agent': 'minuta', 'accept-encoding': 'identity', ...authorization, ...headers },
        dispatcher,
        signal,
      }).catch((error) => connectionFailed(hub, error));
      if (response.ok) return response;
      await response.body?.cancel().catch(() => {});
      throw refusal(hub, response.status);
    },
  };
  try {
    return await work(hub);
  } finally {
    await dispatcher.destroy();
  }
}

// Any of these settings can hold a secret, so no message repeats a value.

function endpoint(): URL {
  const url = URL.parse(process.env.HF_ENDPOINT || 'https://huggingface.co');
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new InputError('HF_ENDPOINT must start with https:// or http:// and hold no user name or password.');
}

function authorizationHeader(): Record<string, string> {
  const token = process.env.HF_TOKEN?.trim();
  if (!token) return {};
  if (!/^[!-~]+$/.test(token))
    throw new InputError('HF_TOKEN holds a space, line break or other character that no token has.');
  return { authorization: `Bearer ${token}` };
}

function createDispatcher(): Dispatcher {
  const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  const timeout = Math.ceil(1000 * (seconds > 0 ? seconds : 30));
  try {
    // Proxies commonly refuse to tunnel plain HTTP. HTTPS is tunnelled whatever this option says.
    return new EnvHttpProxyAgent({ headersTimeout: timeout, bodyTimeout: timeout, proxyTunnel: false });
  } catch {
    throw new InputError('HTTPS_PROXY and HTTP_PROXY must be addresses such as http://proxy.example.com:8080.');
  }
}

function refusal({ model, host }: Hub, status: number): ModelError {
  const answer = `Cannot download ${model}: ${host} answered ${status}.`;
  if (status === 408 || status === 429 || status >= 500) return new ConnectionError(`${answer} Try again later.`);
  if (status === 404) return new ModelError(`${answer} Check the model's name.`);
  // The hub also answers 401 for a model that does not exist.
  if (status === 401 || status === 403) {
    return new ModelError(`${answer} Check the model's name. A private or gated model needs a valid HF_TOKEN.`);
  }
  return new ModelError(answer);
}

export function connectionFailed(hub: Hub, error: unknown): never {
  hub.signal?.throwIfAborted();
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  if (cause instanceof AggregateError) cause = cause.errors[0];
  throw new ConnectionError(
    `Cannot download ${hub.model} from ${hub.host} (${messageOf(cause)}). ` +
      'Check the network and HTTPS_PROXY, then try again: a download resumes where it stopped.',
  );
}

export function withRetries<T>(hub: Hub, attempt: () => Promise<T>): Promise<T> {
  return pRetry(attempt, {
    retries: 4,
    minTimeout: 500,
    signal: hub.signal,
    shouldRetry: ({ error }) => error instanceof ConnectionError,
  });
}

const revisionSchema = z.object({ sha: commitSchema });
const treeSchema = z.array(
  z.object({
    path: z.string(),
    oid: z.string(),
    size: z.number().optional(),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
);

/** The commit at the tip of `main`, with the sizes and hashes that the hub reports for it. */
export async function pinFromHub(hub: Hub): Promise<Pin> {
  const api = (path: string): Promise<string> =>
    withRetries(hub, async () => {
      const response = await hub.get(`api/models/${hub.model}/${path}`);
      return response.text().catch((error) => connectionFailed(hub, error));
    });
  try {
    const commit = revisionSchema.parse(JSON.parse(await api('revision/main'))).sha;
    const tree = treeSchema.parse(JSON.parse(await api(`tree/${commit}`)));
    const files = tree.map(({ path, size, oid, lfs }) => ({ name: path, size, hash: lfs?.oid ?? oid }));
    const wanted = selectFiles(
      hub.model,
      files.map((file) => file.name),
    );
    return pinSchema.parse({ commit, files: files.filter((file) => wanted.includes(file.name)) });
  } catch (error) {
    if (!(error instanceof z.ZodError || error instanceof SyntaxError)) throw error;
    throw new ModelError(
      `${hub.host} gave no list of files and hashes for ${hub.model}. Check HF_ENDPOINT, and HF_TOKEN if the model is gated.`,
    );
  }
}
