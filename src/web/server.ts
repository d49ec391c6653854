import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { InputError, MinutaError } from '../core/errors.ts';
import { packageFile } from '../core/paths.ts';
import type { Library } from '../library/library.ts';
import type { Minuta } from '../worker/minuta.ts';
import { isLoopback, loopbackHostOnly, ownPageOnly, strictHeaders, tokenOnly } from './guards.ts';
import { Jobs } from './jobs.ts';
import { meetingRoutes } from './meetings.ts';
import { questionRoutes } from './questions.ts';
import { sizeLimit } from './requests.ts';

export type ServerOptions = {
  library: Library;
  minuta: Pick<Minuta, 'summarize' | 'ask'>;
  /** 0 takes any free port. */
  port: number;
  /** Default: `127.0.0.1`. */
  host?: string;
  /** Required of every call. Default: none on loopback, and a random one on any other address. */
  token?: string;
  /** Hears of failures that minuta did not expect. */
  onError: (error: unknown) => void;
};

/** `url` opens the page, and holds the token if there is one. `close` leaves the library and the models open. */
export type RunningServer = { url: string; close(): Promise<void> };

const REFUSALS: Record<string, string> = {
  EADDRINUSE: 'It is in use, perhaps by minuta itself. Choose another with --port.',
  EACCES: 'Permission was denied. Choose a higher one with --port.',
  EADDRNOTAVAIL: 'This machine has no such address.',
};

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { library, minuta, onError } = options;
  // To Node an empty host means every address.
  const host = options.host || '127.0.0.1';
  const token = options.token ?? (isLoopback(host) ? undefined : randomBytes(24).toString('base64url'));
  if (token !== undefined && !/^[\x21-\x7e]{16,}$/.test(token))
    throw new InputError('The token must be at least 16 ASCII characters, without spaces.');

  const jobs = new Jobs(library, minuta, onError);
  const app = application({ ...options, token }, jobs);
  const server = createServer(getRequestListener(app.fetch));
  const port = await listen(server, host, options.port);
  jobs.resume();

  const name = ['0.0.0.0', '::'].includes(host) ? hostname() : isIPv6(host) ? `[${host}]` : host;
  return {
    // A browser never sends the fragment, so the token stays out of proxies' logs.
    url: `http://${name}:${port}/${token ? `#token=${encodeURIComponent(token)}` : ''}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await Promise.all([jobs.close(), closed]);
    },
  };
}

function application({ library, minuta, token, onError }: ServerOptions, jobs: Jobs): Hono {
  const app = new Hono();
  app.use(strictHeaders, (c, next) => {
    // A removed meeting must not live on in the browser's cache.
    c.header('Cache-Control', 'no-store');
    return next();
  });
  // The page's own files hold nothing of the library, and must load before the page can present a token.
  if (token) app.use('/api/*', tokenOnly(token));
  else app.use(loopbackHostOnly);
  app.use('/api/*', ownPageOnly, sizeLimit);

  app.route('/api', meetingRoutes(library, jobs));
  app.route('/api', questionRoutes(library, minuta));
  app.get('/api/search', (c) =>
    c.json(library.search(c.req.query('q') ?? '', { limit: Number(c.req.query('limit') ?? 20) })),
  );
  app.get('/api/actions', (c) => c.json(library.actions()));
  app.get('*', serveStatic({ root: packageFile('dist', 'page') }));

  app.onError((error, c) => {
    if (error instanceof HTTPException) return c.text(error.message, error.status);
    if (error instanceof MinutaError) return c.text(error.message, error instanceof InputError ? 400 : 500);
    onError(error);
    return c.text('Something went wrong. The window in which minuta was started says more.', 500);
  });
  return app;
}

async function listen(server: Server, host: string, port: number): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`Port ${port} of ${host} cannot be used. ${REFUSALS[error.code ?? ''] ?? error.message}`);
  });
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}
