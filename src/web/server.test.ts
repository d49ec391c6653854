import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { drafted, scriptedMinuta, serving } from '../../test/serving.ts';
import { ModelError } from '../core/errors.ts';
import { MINUTES_FORMATS } from '../render/options.ts';
import { MAX_BYTES } from '../transcript/limits.ts';
import { startServer } from './server.ts';

const depot = readFileSync('test/fixtures/formats/zoom.vtt');
const patient = { timeout: 20_000 };

async function started(script = {}, options = {}) {
  Object.assign(script, {
    items: [drafted('action', 'Send the purchase order.')],
    answer: 'The compressor is 19 years old.',
  });
  const server = await serving(scriptedMinuta(script), options);
  const call = (method, path, body, signal) =>
    fetch(`http://127.0.0.1:${server.port}/api/${path}`, {
      method,
      signal,
      // A connection that is kept would be dead after a restart.
      headers: { Connection: 'close' },
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
  const json = async (...given) => (await call(...given)).json();
  const upload = (content, name = 'call.vtt') => {
    const form = new FormData();
    form.append('files', new Blob([content]), name);
    return call('POST', 'meetings', form);
  };
  const add = async (content = depot) => (await (await upload(content)).json()).id;
  const run = (id) => expect.poll(() => json('GET', `meetings/${id}/run`), patient);
  /** `fetch` does not let its caller set Host. */
  const raw = (headers, method = 'GET', path = '/api/meetings') =>
    new Promise((resolve, reject) => {
      const target = { host: '127.0.0.1', port: server.port, agent: false, method, path, headers };
      request(target, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      )
        .on('error', reject)
        .end();
    });
  return { ...server, call, json, upload, add, run, raw };
}

describe('the guards', () => {
  test('refuse other names for this machine, and other pages', async () => {
    const { raw, port, url, add, library } = await started();
    const id = await add();
    expect(url).toBe(`http://127.0.0.1:${port}/`);
    for (const headers of [
      { Host: `other.example:${port}` },
      { Host: `localhost.other.example:${port}` },
      { Host: `127.0.0.1.other.example:${port}` },
      { Origin: 'http://other.example' },
      { Origin: `http://127.0.0.1:${port + 1}` },
      { Origin: 'null' },
      { 'Sec-Fetch-Site': 'cross-site' },
      { 'Sec-Fetch-Site': 'same-site' },
    ]) {
      expect(await raw(headers)).toMatchObject({ status: 403 });
      expect(await raw(headers, 'DELETE', `/api/meetings/${id}`)).toMatchObject({ status: 403 });
    }
    expect(library.has(id)).toBe(true);
    for (const Host of [`localhost:${port}`, `[::1]:${port}`]) {
      expect(await raw({ Host, Origin: `http://${Host}`, 'Sec-Fetch-Site': 'same-origin' })).toMatchObject({
        status: 200,
      });
    }
  });

  test('serve the page and no other file, under a strict policy and uncached', async () => {
    const { raw } = await started();
    for (const path of ['/', '/api/meetings']) {
      expect(await raw({}, 'GET', path)).toMatchObject({
        status: 200,
        headers: {
          'content-security-policy': expect.stringContaining("default-src 'none'"),
          'cache-control': 'no-store',
        },
      });
    }
    for (const path of ['/../cli.js', '/..%2fcli.js'])
      expect(await raw({}, 'GET', path)).toMatchObject({ status: 404 });
  });

  test('require a token at any address but loopback', async () => {
    const { raw, url } = await started({}, { host: '0.0.0.0' });
    const [, token] = url.split('#token=');
    expect(token).toHaveLength(32);
    expect(await raw({})).toMatchObject({ status: 401 });
    expect(await raw({ Authorization: `Bearer ${token.slice(1)}` })).toMatchObject({ status: 401 });
    const Authorization = `Bearer ${token}`;
    expect(await raw({ Authorization, Host: 'office.example' })).toMatchObject({ status: 200 });
    expect(await raw({ Authorization, Origin: 'http://other.example' })).toMatchObject({ status: 403 });
  });

  test('a weak token and a port in use are refused by name', async () => {
    const { library, port } = await started();
    await expect(startServer({ library, port: 0, token: 'short' })).rejects.toThrow(/at least 16/);
    await expect(startServer({ library, port })).rejects.toThrow(/in use.*--port/);
  });
});

test('bad input is refused with its cause, and stores nothing', async () => {
  const { upload, call, raw, library } = await started();
  const refusal = async (pending) => `${(await pending).status} ${await (await pending).text()}`;
  expect(await refusal(upload('%PDF-1.7 ', 'call.pdf'))).toMatch(/^400 call.pdf: This is a PDF/);
  expect(await refusal(upload(''))).toMatch(/^400 call.vtt: /);
  const path = new FormData();
  path.append('files', 'test/fixtures/formats/zoom.vtt');
  expect(await refusal(call('POST', 'meetings', path))).toMatch(/^400 files/);
  expect(await refusal(call('POST', 'questions'))).toMatch(/^400 .*JSON/);
  expect(await refusal(call('GET', 'meetings/0123456789ab'))).toMatch(/^404 .*not in the library/);
  expect(await raw({ 'Content-Length': 2 * MAX_BYTES }, 'POST')).toMatchObject({
    status: 413,
    body: expect.stringContaining('64 MiB'),
  });
  expect(library.list()).toEqual([]);
});

describe('a job', () => {
  test('shows its progress and its minutes so far, and outlives a restart', async () => {
    const script = { held: true };
    const { add, run, restart, library } = await started(script);
    const id = await add();
    const next = await add('Ana: Shall we begin?\nBo: Yes, let us begin.\nAna: Good.');
    await run(id).toMatchObject({
      progress: { done: 1, total: 2 },
      partial: { actions: [{ text: 'Send the purchase order.' }] },
    });
    await run(next).toMatchObject({ job: { state: 'queued' } });
    await restart();
    expect(script.aborted).toBe(true);
    script.held = false;
    await run(next).toMatchObject({ job: null });
    expect(library.get(id)).toMatchObject({ job: null, openActions: 1 });
  });

  test('that is cancelled stops the model and stays cancelled, and one that fails says why', async () => {
    const script = { held: true };
    const { add, run, call, restart, library } = await started(script);
    const id = await add();
    await run(id).toMatchObject({ progress: { done: 1 } });
    await call('DELETE', `meetings/${id}/run`);
    await expect.poll(() => script.aborted).toBe(true);
    await restart();
    expect(library.get(id)).toMatchObject({ job: { state: 'cancelled' }, minutes: null });

    Object.assign(script, { held: false, failure: new ModelError('Out of memory.') });
    await call('POST', `meetings/${id}/run`, { detail: 'full' });
    await run(id).toMatchObject({ job: { state: 'failed', message: 'Out of memory.', options: { detail: 'full' } } });
  });

  test('ends with its meeting', async () => {
    const script = { held: true };
    const { add, run, call, library } = await started(script);
    const id = await add();
    await run(id).toMatchObject({ progress: { done: 1 } });
    await call('DELETE', `meetings/${id}`);
    await expect.poll(() => script.aborted).toBe(true);
    expect(library.list()).toEqual([]);
  });
});

test('an edit survives a re-run and is in every export', async () => {
  const { add, run, call, json } = await started();
  const id = await add();
  await run(id).toMatchObject({ job: null });
  const [action] = (await json('GET', `meetings/${id}`)).minutes.actions;
  await call('PATCH', `meetings/${id}/items/${action.id}`, { text: 'Post the order to Leeds.' });
  await call('POST', `meetings/${id}/run`, { detail: 'brief' });
  await run(id).toMatchObject({ job: null });
  expect(await json('GET', 'actions')).toMatchObject([{ text: 'Post the order to Leeds.', origin: 'user' }]);
  for (const format of MINUTES_FORMATS) {
    const bytes = new Uint8Array(await (await call('GET', `meetings/${id}/export?format=${format}`)).arrayBuffer());
    const content = format === 'docx' ? unzipSync(bytes)['word/document.xml'] : bytes;
    expect(Buffer.from(content).toString()).toContain('Post the order to Leeds.');
  }
});

test('an answer comes as it is confirmed, and leaving stops the model', async () => {
  const script = {};
  const { add, run, call } = await started(script);
  const meeting = await add();
  await run(meeting).toMatchObject({ job: null });
  script.held = true;
  const leave = new AbortController();
  const { body } = await call('POST', 'questions', { question: 'How old is the compressor?', meeting }, leave.signal);
  const { value } = await body.pipeThrough(new TextDecoderStream()).getReader().read();
  expect(JSON.parse(value)).toMatchObject({
    type: 'partial',
    reply: { sentences: [{ text: script.answer, sources: [{ speaker: 'José Núñez' }] }] },
  });
  leave.abort();
  await expect.poll(() => script.aborted).toBe(true);
});
