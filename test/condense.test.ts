import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { Minuta, renderExplanation } from '../src/index.ts';
import { minuta as run } from './command.ts';
import { temporaryFolder, tinyPath } from './tiny.ts';

const folder = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(folder, 'home'));
vi.stubEnv('HF_HUB_OFFLINE', '1');
const [reconstructor, encoder] = [join(folder, 'reconstructor'), tinyPath('bert')];
cpSync(tinyPath('bart', 'adapter'), reconstructor, { recursive: true });
const card = {
  version: 1,
  recipe: 'reconstructor',
  base: tinyPath('bart'),
  data: '',
  command: '',
  scores: {},
  meetings: [],
};
writeFileSync(join(reconstructor, 'card.json'), JSON.stringify(card));

const lines = Array.from(
  { length: 24 },
  (_, at) => `${at % 2 ? 'Ana' : 'Bo'}: The roof of house ${at} leaks when it rains.`,
);
const text = [...lines, 'Zoë: Yes.', 'Ana: The Zephyr café quoted us <script>9</script> € for the repair.'].join('\n');
const minuta = new Minuta({ reconstructor, encoder, threads: 1 });
afterAll(() => minuta.close());

test('condense keeps to its budget, and with a query keeps what bears on it', async () => {
  const { tokens } = await minuta.condense({ text }, { tokens: 80 });
  expect(tokens).toBeGreaterThan(55);
  expect(tokens).toBeLessThanOrEqual(80);
  expect((await minuta.condense({ text }, { tokens: 80, query: 'What did Zephyr quote Ana?' })).text).toContain(
    'Zephyr',
  );
  await expect(minuta.condense({ text }, { tokens: 0.5 })).rejects.toThrow('tokens');
  await expect(minuta.condense({ text }, { tokens: 80, query: ' ' })).rejects.toThrow('needs some words');
});

test('explain scores every token five ways, and its page shows speech as text', async () => {
  const utterances = text
    .split('\n')
    .map((line) => ({ speaker: line.split(': ')[0], text: line.split(': ')[1], start: null, end: null }));
  const explanation = await minuta.explain({ utterances }, { question: 'Who quoted <b>?', buckets: 64 });
  const { tokens, scorers, buckets, relevance } = explanation;
  expect(tokens.join('')).toContain('café quoted us <script>9</script> €');
  expect(new Set(scorers.map(({ scores }) => scores.join())).size).toBe(5);
  for (const { scores, anchors } of scorers) {
    expect(scores.filter(Number.isFinite)).toHaveLength(tokens.length);
    expect(anchors.length).toBeGreaterThan(0);
  }
  expect([buckets.length, buckets.at(-1).end, relevance.rank.length]).toEqual([64, tokens.length, 26]);
  const page = renderExplanation(explanation);
  expect(page).not.toMatch(/<script|<b>\?/);
  expect(page.match(/id="line-\d+"/g)).toHaveLength(26);
  expect(renderExplanation(await minuta.explain({ text: 'Ana: Yes.\nBo: No.' }))).toContain(
    'No sentence is long enough',
  );
});

test('the commands print the text with its tokenizer, and write the page', async () => {
  const [file, page] = [join(folder, 'call.txt'), join(folder, 'call.html')];
  writeFileSync(file, text);
  const models = ['--reconstructor', reconstructor, '--encoder', encoder, '--threads', '1'];
  const condensed = await run(['condense', file, '--tokens', '60', ...models]);
  expect(condensed).toMatchObject({ status: 0, stdout: expect.stringMatching(/^(Ana|Bo): /) });
  expect(condensed.stderr).toContain('of 60, counted in o200k_base');
  expect((await run(['explain', file, '-o', page, ...models])).status).toBe(0);
  expect(readFileSync(page, 'utf8')).toContain('Token loss');
});
