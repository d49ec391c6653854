import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { temporaryFolder, tinyPath } from '../../test/tiny.ts';
import { adaptedModules, loadAdapter, loraNames, saveAdapter } from '../models/adapter.ts';
import { swapNames } from './names.ts';
import { train } from './train.ts';

const folder = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(folder, 'home'));
const data = join(folder, 'data');
mkdirSync(data);
for (const name of ['zoom.vtt', 'otter.txt']) copyFileSync(`test/fixtures/formats/${name}`, join(data, name));
const passage = {
  id: 'p',
  source: 'invented',
  topic: 'Order',
  lines: [
    { speaker: 'Ana Ruiz', text: 'Will, I will send the order.' },
    { speaker: 'Will', text: 'Thanks, Ana.' },
  ],
  items: [{ kind: 'action', text: 'Send the order for Ana.', owner: 'Ana Ruiz', due: null, lines: [0] }],
  question: null,
};
const passages = join(folder, 'passages');
mkdirSync(passages);
for (const name of ['train', 'val'])
  writeFileSync(join(passages, `${name}.jsonl`), `${JSON.stringify(passage)}\n`.repeat(2));
const remark = { id: 'p', kind: 'action', sentences: [passage.lines[0].text], subject: 'the order', line: 'Send it.' };
writeFileSync(join(passages, 'remarks.jsonl'), JSON.stringify(remark));
const point = { sentence: passage.lines[0].text, grade: 2, line: 'Ana Ruiz will send the order.' };
writeFileSync(join(passages, 'points.jsonl'), JSON.stringify({ id: 'p', points: [point] }));

describe.each([
  ['reconstructor', { model: tinyPath('bart'), data }],
  ['writer', { model: tinyPath('smollm3'), data: passages }],
])('%s', (recipe, inputs) => {
  const settings = {
    ...inputs,
    steps: 8,
    batch: 2,
    accumulate: 2,
    learningRate: 0.01,
    rank: 4,
    threads: 1,
    command: 'typed',
  };
  const run = (name, more) => train(recipe, { ...settings, out: join(folder, recipe, name), ...more });
  const weights = (name) => readFileSync(join(folder, recipe, name, 'adapter_model.safetensors'));

  test('lowers the validation loss, and saves an adapter with its card', async () => {
    const card = await run('whole');
    expect(card.scores.validationLoss).toBeLessThan(card.scores.initialValidationLoss - 0.05);
    const adapter = loadAdapter(join(folder, recipe, 'whole'));
    expect(adapter.card).toMatchObject({
      recipe,
      base: inputs.model,
      command: 'typed',
      meetings: [expect.any(String)],
    });
    expect(adapter.values.size).toBe(2 * adaptedModules(adapter).length);
  });

  test('a run that is stopped and resumed ends with the very same weights, and another seed does not', async () => {
    const stop = new AbortController();
    const onProgress = ({ stage, done }) => stage === 'Training' && done === 3 && stop.abort();
    await expect(run('resumed', { signal: stop.signal, onProgress })).rejects.toThrow('aborted');
    expect(loadAdapter(join(folder, recipe, 'resumed')).card.scores.steps).toBe(3);
    await run('resumed');
    expect(weights('resumed').equals(weights('whole'))).toBe(true);
    await run('reseeded', { seed: 2 });
    expect(weights('reseeded').equals(weights('whole'))).toBe(false);
  });

  test('an adapter to start from keeps its weights, and gains the layers that it lacks', async () => {
    const whole = loadAdapter(join(folder, recipe, 'whole'));
    const kept = loraNames(adaptedModules(whole).at(-1));
    const adapter = join(folder, recipe, 'part');
    await saveAdapter(
      adapter,
      { ...whole, values: new Map(kept.map((name) => [name, whole.values.get(name)])) },
      whole.card,
    );
    await run('grown', { adapter, steps: 1, learningRate: 1e-12, rank: 2 });
    const grown = loadAdapter(join(folder, recipe, 'grown'));
    expect(adaptedModules(grown)).toEqual(adaptedModules(whole));
    for (const name of kept) expect(grown.values.get(name)).toEqual(whole.values.get(name));
  });

  test("another run's checkpoint is left alone", async () => {
    await expect(run('whole', { learningRate: 0.5 })).rejects.toThrow('other data or settings');
  });
});

test('names are swapped in speech, labels and owners alike, except those that are also words', () => {
  const { lines, items } = swapNames(passage, ['Bo', 'Li'], () => 0);
  expect(lines).toEqual([
    { speaker: 'Bo Li', text: 'Will, I will send the order.' },
    { speaker: 'Will', text: 'Thanks, Bo.' },
  ]);
  expect(items[0]).toMatchObject({ text: 'Send the order for Bo.', owner: 'Bo Li' });
});
