import { readdirSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { InputError, ModelError } from '../../core/errors.ts';
import { listen, model, send, startHub, weights } from './hub.mock.ts';
import { resolveModel } from './resolve.ts';
import { downloadDirectory } from './store.ts';

async function expectWholeWeights(task = {}) {
  const { directory } = await resolveModel(model, task);
  expect(readFileSync(join(directory, 'model.safetensors')).equals(weights)).toBe(true);
}

const ranges = (hub) => hub.weightRequests.map((request) => request.headers.range);

/** Leaves 100,000 bytes of the weights on disk, by cancelling. */
async function interrupt(hub) {
  const controller = new AbortController();
  hub.onWeights = (request, response) => send(request, response, weights, 100_000);
  const onProgress = ({ done }) => done > 100_000 && controller.abort();
  await expect(resolveModel(model, { signal: controller.signal, onProgress })).rejects.toHaveProperty(
    'name',
    'AbortError',
  );
  hub.onWeights = undefined;
}

describe('an unreliable connection', () => {
  test('outlasts more breaks than it has retries, as long as it advances', async () => {
    const hub = await startHub();
    let current = undefined as { destroy: () => void } | undefined;
    hub.onWeights = (request, response) => {
      current = response;
      send(request, response, weights, 30_000);
    };
    await expectWholeWeights({
      onProgress: ({ done, total }) => (total - done) % 30_000 === 0 && done < total && current?.destroy(),
    });
    expect(ranges(hub)).toHaveLength(10);
    expect(ranges(hub).at(-1)).toBe('bytes=270000-');
  });

  test('resumes a cancelled download at the same commit, though the hub has moved on', async () => {
    const hub = await startHub();
    await interrupt(hub);
    hub.commit = 'b'.repeat(40);
    await expectWholeWeights();
    expect(ranges(hub)).toEqual([undefined, 'bytes=100000-']);
    expect(hub.weightRequests[1].url).toContain('a'.repeat(40));
  });

  test('starts again when the server ignores the range', async () => {
    const hub = await startHub();
    await interrupt(hub);
    hub.onWeights = (_, response) => response.end(weights);
    await expectWholeWeights();
  });

  test('reconnects after a stall', async () => {
    const hub = await startHub();
    vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '1');
    hub.onWeights = (request, response) => send(request, response, weights, 200_000);
    await expectWholeWeights();
    expect(ranges(hub).at(-1)).toBe('bytes=200000-');
  });

  test('gives up on a server that keeps failing', async () => {
    const hub = await startHub();
    hub.onWeights = (_, response) => response.writeHead(503).end();
    await expect(resolveModel(model)).rejects.toThrow(/answered 503. Try again later/);
    expect(hub.weightRequests).toHaveLength(5);
  });
});

describe('wrong bytes', () => {
  test('are deleted, and the next attempt succeeds', async () => {
    const hub = await startHub();
    hub.onWeights = (_, response) => response.end(Buffer.alloc(weights.length));
    await expect(resolveModel(model)).rejects.toThrow(/does not match its pinned hash \(model.safetensors\)/);
    expect(readdirSync(downloadDirectory(model)).sort()).toEqual(['config.json', 'tokenizer.json']);
    hub.onWeights = undefined;
    await expectWholeWeights();
  });

  test('from a sign-in page do not replace what was downloaded', async () => {
    const hub = await startHub();
    await interrupt(hub);
    hub.onWeights = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>');
    await expect(resolveModel(model)).rejects.toThrow(/something other than the pinned model.safetensors/);
    hub.onWeights = undefined;
    await expectWholeWeights();
    expect(ranges(hub).at(-1)).toBe('bytes=100000-');
  });

  test('are not read past the pinned size', async () => {
    const hub = await startHub();
    hub.onWeights = (_, response) => response.write(Buffer.concat([weights, weights]));
    await expect(resolveModel(model)).rejects.toThrow(/something other than/);
  });

  test('are refused for a known model, whatever the hub reports', async () => {
    const hub = await startHub();
    await expect(resolveModel('Facebook/BART-base')).rejects.toThrow(/pinned config.json of facebook\/bart-base/);
    expect(hub.requests.map(({ url }) => url)).toEqual([
      '/facebook/bart-base/resolve/aadd2ab0ae0c8268c7c9693540e9904811f36177/config.json',
    ]);
  });
});

describe('the disk', () => {
  test('is checked before the download starts', async () => {
    const hub = await startHub();
    hub.claimedSizes['model.safetensors'] = 9e15;
    await expect(resolveModel(model)).rejects.toThrow(
      /Not enough disk space .* 9 PB is needed and .* is free.*MINUTA_HOME/,
    );
    expect(hub.requests.filter(({ url }) => url.includes('/resolve/'))).toEqual([]);
  });

  test('filling up midway is reported as such', async () => {
    const hub = await startHub();
    const handle = await open(join(hub.root, 'probe'), 'w');
    await handle.close();
    const full = Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', syscall: 'write' });
    const append = vi.spyOn(Object.getPrototypeOf(handle), 'appendFile').mockRejectedValue(full);
    onTestFinished(() => append.mockRestore());
    await expect(resolveModel(model)).rejects.toThrow(/The disk is full.*MINUTA_HOME/);
    append.mockRestore();
    await expectWholeWeights();
  });
});

describe('settings', () => {
  test('HF_HUB_OFFLINE makes no request', async () => {
    const hub = await startHub();
    vi.stubEnv('HF_HUB_OFFLINE', 'true');
    await expect(resolveModel('facebook/bart-base')).rejects.toThrow(/HF_HUB_OFFLINE is set/);
    await expect(resolveModel(model)).rejects.toThrow(ModelError);
    expect(hub.requests).toEqual([]);
  });

  test('HF_TOKEN goes to the endpoint, and not across a redirect to another origin', async () => {
    const hub = await startHub();
    await interrupt(hub);
    hub.requests.length = 0;
    const seen = [];
    const fileServer = await listen((request, response) => {
      seen.push([request.headers.authorization, request.headers.range]);
      send(request, response, weights);
    });
    vi.stubEnv('HF_TOKEN', 'hf_secret\n');
    hub.onWeights = (_, response) => response.writeHead(302, { location: `${fileServer.url}/blob` }).end();
    await expectWholeWeights();
    expect(hub.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer hf_secret']);
    expect(seen).toEqual([[undefined, 'bytes=100000-']]);
  });

  test.each([
    ['HF_TOKEN', 'hf_secret', ModelError],
    ['HF_TOKEN', 'hf_secret\nsecond line', InputError],
    ['HF_ENDPOINT', 'secret', InputError],
    ['HTTP_PROXY', 'user:secret', InputError],
  ])('an unusable %s is named but never shown', async (name, value, kind) => {
    const hub = await startHub();
    hub.onWeights = (_, response) => response.writeHead(401).end();
    vi.stubEnv(name, value);
    const error = await resolveModel(model).catch((error) => error);
    expect(error).toBeInstanceOf(kind);
    expect(error.message).toContain(name);
    expect(inspect(error)).not.toContain('secret');
  });

  test.each([
    ['', true],
    ['127.0.0.1', false],
  ])('HTTP_PROXY with NO_PROXY="%s"', async (noProxy, isProxied) => {
    const hub = await startHub();
    let proxied = 0;
    const proxy = await listen((request, response) => {
      proxied++;
      get(`${hub.url}${new URL(request.url).pathname}`, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
    });
    vi.stubEnv('HTTP_PROXY', proxy.url);
    vi.stubEnv('NO_PROXY', noProxy);
    await expectWholeWeights();
    expect(proxied).toBe(isProxied ? hub.requests.length : 0);
  });

  test('HTTPS_PROXY is asked for a tunnel, without the token, and its refusal is reported', async () => {
    const hub = await startHub();
    const proxy = await listen(() => {});
    const tunnels = [];
    proxy.server.on('connect', (request, socket) => {
      tunnels.push([request.url, request.headers.authorization]);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    vi.stubEnv('HF_ENDPOINT', hub.url.replace('http:', 'https:'));
    vi.stubEnv('HTTPS_PROXY', proxy.url);
    vi.stubEnv('HF_TOKEN', 'hf_secret');
    await expect(resolveModel(model)).rejects.toThrow(/Proxy response \(403\).*HTTPS_PROXY/);
    expect(tunnels[0]).toEqual([new URL(hub.url).host, undefined]);
  });
});
