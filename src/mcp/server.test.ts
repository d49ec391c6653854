import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { transcriptOf } from '../../test/library.ts';
import { temporaryFolder, tinyEngine, tinyPath } from '../../test/tiny.ts';
import { Library } from '../library/library.ts';

// The tiny models write nonsense, which fails its checks. The stored minutes supply the content.
const [home, calls] = [temporaryFolder(), temporaryFolder()];
const env = { MINUTA_HOME: home, HF_HUB_OFFLINE: '1' };
const engine = [...tinyEngine(), '--encoder', tinyPath('bert')];
const text = 'Ana: The roof leaks in heavy rain.\nBo: I will call the builder.';
const client = new Client({ name: 'test', version: '1' });
const called = new Set();

const library = await Library.open(join(home, 'library.sqlite'));
const saved = JSON.parse(readFileSync('test/fixtures/minutes.json', 'utf8'));
const meeting = library.saveMinutes(library.add(saved.transcript).id, saved).id;
const long = library.add(transcriptOf(Array.from({ length: 320 }, (_, at) => `Cy: Day ${at} was mild and dry.`))).id;
library.close();

async function call(name, input, options) {
  called.add(name);
  const result = await client.callTool({ name, arguments: input }, options);
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent ?? result.content[0].text;
}

beforeAll(async () => {
  writeFileSync(join(calls, '2025-04-02 roof.txt'), text);
  const args = ['dist/cli.js', 'mcp', calls, ...engine];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
}, 60_000);
afterAll(() => client.close());

test('the library is listed, searched and fetched', async () => {
  expect(await call('list_meetings', { offset: 1 })).toMatchObject({ total: 2, meetings: [{ id: meeting }] });
  expect((await call('search', { query: 'knee' })).hits).toMatchObject([{ meeting: { id: meeting }, time: 4 }]);
  expect(await call('list_actions', { owner: 'Speaker 1' })).toMatchObject({
    actions: [{ text: 'Send the pre-door order.', time: 325 }],
    meetingsWithoutMinutes: 1,
  });
  const { minutes } = await call('get_meeting', { meeting });
  expect(minutes.cited.map(({ utterance }) => utterance)).toEqual([1, 2, 3, 4]);
  expect((await call('summarize', { meeting })).decisions).toEqual(minutes.decisions);
});

test('a stretch is fetched by time or utterance, and a long one in parts', async () => {
  const indexes = async (input) => (await call('get_transcript', input)).utterances.map(({ utterance }) => utterance);
  expect(await indexes({ meeting, start: 50, end: 320 })).toEqual([1, 2]);
  expect(await indexes({ meeting, from: 3, to: 99 })).toEqual([3, 4]);
  const { next } = await call('get_transcript', { meeting: long });
  expect(await call('get_transcript', { meeting: long, from: next })).toMatchObject({
    utterances: { length: 320 - next },
    next: null,
  });
});

test('a cancelled call stores no minutes; a finished one reports rising progress and is saved only when asked', async () => {
  const stop = new AbortController();
  const input = { path: '2025-04-02 roof.txt', save: true };
  await expect(call('summarize', input, { signal: stop.signal, onprogress: () => stop.abort() })).rejects.toThrow();

  // Calls take turns, so the cancelled one has ended when this one has.
  const steps = [];
  const unsaved = await call('summarize', { text: `${text} Good.` }, { onprogress: (step) => steps.push(step) });
  expect(unsaved.id).toBeNull();
  expect(steps.map(({ message }) => message).join()).toContain('Writing the minutes');
  expect(steps.map(({ progress }) => progress)).toEqual(steps.map((_, at) => at + 1));
  const states = async () => (await call('list_meetings', {})).meetings.map(({ hasMinutes }) => hasMinutes);
  expect(await states()).toEqual([false, false, true]);

  expect(await call('summarize', input)).toMatchObject({ id: expect.any(String), date: '2025-04-02' });
  expect(await states()).toEqual([false, true, true]);
});

test('questions go to a text, a meeting or the whole library', async () => {
  expect(await call('ask', { text, question: 'Who calls the builder?' })).toMatchObject({
    answered: false,
    closest: { length: 2 },
  });
  expect(await call('ask', { meeting, question: 'What are the decisions?' })).toMatchObject({
    sentences: [{ text: 'Replace the cold room.' }],
    cited: [{ time: 44 }, { time: 317.5 }],
  });
  expect(await call('ask', { question: 'Who books the trailer?' })).toMatchObject({ read: [{ id: meeting }] });
});

test('a meeting is cut to a budget in its own words', async () => {
  const condensed = await call('condense', { meeting, tokens: 40, query: 'trailer' });
  const kept = saved.transcript.utterances.filter((utterance) => condensed.includes(utterance.text));
  expect(kept.length).toBeGreaterThan(0);
  expect(kept.length).toBeLessThan(4);
});

test.each([
  ['summarize', { path: join(home, 'library.sqlite') }, 'not a file in the folders'],
  ['condense', { tokens: 100 }, 'Give one of'],
  ['ask', { question: 'Why?', text, path: 'a.txt' }, 'Give one of'],
  ['ask', { question: 'Why?', file: 'a.txt' }, 'file'],
  ['get_meeting', { meeting: 'none' }, 'no meeting "none"'],
])('%s explains a mistake', (name, input, reason) => expect(call(name, input)).rejects.toThrow(reason));

test('every tool was called', async () => {
  expect(new Set((await client.listTools()).tools.map(({ name }) => name))).toEqual(called);
});

test('the server ends when its input does', () => {
  const { status, stdout } = spawnSync(process.execPath, ['dist/cli.js', 'mcp'], { env, input: '', encoding: 'utf8' });
  expect([status, stdout]).toEqual([0, '']);
});
