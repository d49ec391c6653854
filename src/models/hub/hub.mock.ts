import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { packageFile } from '../../core/paths.ts';

type Files = Record<string, Buffer>;

export const model = 'example/tiny';
export const weights = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 251));
export const modelFiles: Files = {
  'config.json': Buffer.from('{"model_type":"bart"}'),
  'tokenizer.json': Buffer.from('{"version":"1.0"}'),
  'model.safetensors': weights,
};

/** As on the hub: a SHA-256 for weights, and Git's blob id for the rest. */
function hashOf(name: string, bytes: Buffer): string {
  const hash = name.endsWith('.safetensors')
    ? createHash('sha256')
    : createHash('sha1').update(`blob ${bytes.length}\0`);
  return hash.update(bytes).digest('hex');
}

export async function listen(listener: RequestListener): Promise<{ server: Server; url: string }> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** Answers with `bytes`, from where the request's range starts. After `limit` bytes it falls silent. */
export function send(request: IncomingMessage, response: ServerResponse, bytes: Buffer, limit = Infinity): void {
  const start = Number(request.headers.range?.match(/\d+/)?.[0] ?? 0);
  if (start > 0) response.setHeader('content-range', `bytes ${start}-${bytes.length - 1}/${bytes.length}`);
  response.writeHead(start > 0 ? 206 : 200, { 'content-length': bytes.length - start });
  if (start + limit >= bytes.length) response.end(bytes.subarray(start));
  else response.write(bytes.subarray(start, start + limit));
}

export type MockHub = {
  url: string;
  /** A temporary folder that holds MINUTA_HOME and the Hugging Face cache. */
  root: string;
  commit: string;
  files: Files;
  /** Sizes to report in place of the true ones. */
  claimedSizes: Record<string, number>;
  requests: IncomingMessage[];
  weightRequests: IncomingMessage[];
  /** Replaces the honest answer to a request for model.safetensors. */
  onWeights?: RequestListener;
};

/** Starts a hub on this machine, and points every setting at it and at empty folders. */
export async function startHub(): Promise<MockHub> {
  const { url } = await listen((request, response) => answer(hub, request, response));
  const root = mkdtempSync(join(tmpdir(), 'minuta-hub-'));
  const hub: MockHub = {
    url,
    root,
    commit: 'a'.repeat(40),
    files: { ...modelFiles },
    claimedSizes: {},
    requests: [],
    weightRequests: [],
  };
  for (const name of Object.keys(process.env)) if (/^HF_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('HF_ENDPOINT', url);
  vi.stubEnv('HF_HUB_CACHE', join(root, 'shared'));
  vi.stubEnv('MINUTA_HOME', join(root, 'home'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });
  return hub;
}

function answer(hub: MockHub, request: IncomingMessage, response: ServerResponse): void {
  hub.requests.push(request);
  const path = request.url ?? '';
  const name = basename(path);
  const bytes = hub.files[name];
  if (path === `/api/models/${model}/revision/main`) response.end(JSON.stringify({ sha: hub.commit }));
  else if (path === `/api/models/${model}/tree/${hub.commit}`) response.end(JSON.stringify(tree(hub)));
  else if (!path.includes('/resolve/') || !bytes) response.writeHead(404).end();
  else if (name !== 'model.safetensors') send(request, response, bytes);
  else {
    hub.weightRequests.push(request);
    if (hub.onWeights) hub.onWeights(request, response);
    else send(request, response, bytes);
  }
}

function tree({ files, claimedSizes }: MockHub): object[] {
  return Object.entries(files).map(([path, bytes]) => {
    const oid = hashOf(path, bytes);
    const ids = oid.length === 64 ? { oid: '0'.repeat(40), lfs: { oid } } : { oid };
    return { path, size: claimedSizes[path] ?? bytes.length, ...ids };
  });
}

/** Lays out `files` as Hugging Face's tools do, and returns the snapshot. */
export function fillSharedCache(hub: MockHub, files: Files, commit: string = hub.commit): string {
  const repository = join(hub.root, 'shared', `models--${model.replace('/', '--')}`);
  for (const folder of ['blobs', 'refs', `snapshots/${commit}`])
    mkdirSync(join(repository, folder), { recursive: true });
  writeFileSync(join(repository, 'refs', 'main'), commit);
  for (const [name, bytes] of Object.entries(files)) {
    const blob = join(repository, 'blobs', hashOf(name, bytes));
    writeFileSync(blob, bytes);
    symlinkSync(blob, join(repository, 'snapshots', commit, name));
  }
  return join(repository, 'snapshots', commit);
}

type Outcome = { status: number | null; stdout: string; stderr: string };

/** Runs `minuta models` in a process of its own. */
export function runModels(...args: string[]): { kill: () => void; outcome: Promise<Outcome>; said: () => string } {
  const main = packageFile('src', 'cli', 'main.ts');
  const child = spawn(process.execPath, ['--import', 'tsx', main, 'models', ...args], { cwd: packageFile() });
  const kill = (): void => void child.kill('SIGKILL');
  onTestFinished(kill);
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const outcome = Promise.all([text(child.stdout), once(child, 'close')]).then(([stdout]) => ({
    status: child.exitCode,
    stdout,
    stderr,
  }));
  return { kill, outcome, said: () => stderr };
}
