import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { passageFolder } from '../../test/passages.ts';
import { temporaryFolder, tinyPath } from '../../test/tiny.ts';
import { loadMarked } from '../eval/marks.ts';
import { Spotter } from '../evidence/spotter.ts';
import { train } from './train.ts';

const folder = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(folder, 'home'));
const said = ['I will send the order.', 'The van is old.', 'We agreed to ship.'];
const lines = said.map((text) => ({ speaker: 'Ana', text }));

const dataWith = (name, marks) => passageFolder(join(folder, name), lines, { marks });

test('a trained spotter gives each sentence the label that it was taught', async () => {
  const data = dataWith('good', { [said[0]]: 'task', [said[2]]: 'decision' });
  const out = join(folder, 'out');
  const settings = { steps: 60, accumulate: 1, learningRate: 0.02, rank: 4, threads: 1, command: 'typed' };
  await train('spotter', { ...settings, model: tinyPath('deberta'), data, out });
  const spotter = await Spotter.load({ adapter: out, precision: 'int8', threads: 1 });
  const [{ meeting }] = await loadMarked(data, 'val.jsonl');
  const spots = await spotter.spots(meeting);
  expect(spots.map(({ action, decision }) => [action > 0.5, decision > 0.5])).toEqual([
    [true, false],
    [false, false],
    [false, true],
  ]);
});

test('a mark on a sentence that its passage lacks is refused', async () => {
  await expect(loadMarked(dataWith('bad', { 'I will sing.': 'task' }), 'val.jsonl')).rejects.toThrow('"I will sing."');
});

test('every shipped mark finds its sentence', async () => {
  for (const file of ['train.jsonl', 'val.jsonl', 'exchanges.jsonl'])
    expect((await loadMarked('training/passages', file)).length).toBeGreaterThan(100);
});
