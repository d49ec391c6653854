import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { passageFolder } from '../../test/passages.ts';
import { temporaryFolder, tinyPath } from '../../test/tiny.ts';
import { evaluatePicker } from '../eval/picker.ts';
import { loadPoints } from '../eval/points.ts';
import { Picker } from '../evidence/picker.ts';
import { train } from './train.ts';

const folder = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(folder, 'home'));
const said = ['Good morning to the whole lovely room.', 'The van is old.', 'We ship in May.'];
const lines = said.map((text) => ({ speaker: 'Ana', text }));
const point = (sentence, grade) => ({ sentence, grade, line: sentence });

test('a trained picker ranks a major point over a minor one, and that over other speech', async () => {
  const data = passageFolder(join(folder, 'good'), lines, { points: [point(said[1], 1), point(said[2], 3)] });
  const out = join(folder, 'out');
  const settings = { steps: 60, accumulate: 1, learningRate: 0.02, rank: 4, threads: 1, command: 'typed' };
  await train('picker', { ...settings, model: tinyPath('deberta'), data, out });
  const picker = await Picker.load({ adapter: out, precision: 'int8', threads: 1 });
  const pointed = await loadPoints(data, ['val.jsonl']);
  const [none, minor, major] = await picker.saliences(pointed[0].meeting);
  expect(minor).toBeGreaterThan(none + 0.1);
  expect(major).toBeGreaterThan(minor + 0.3);
  expect(await evaluatePicker(pointed, picker)).toMatchObject({ major: [1, 1], majorByLength: [0.5, 1] });
});

test('a point on a sentence that its passage lacks is refused', async () => {
  const data = passageFolder(join(folder, 'bad'), lines, { points: [point('We sing.', 2)] });
  await expect(loadPoints(data, ['val.jsonl'])).rejects.toThrow('"We sing."');
});

test('every shipped point finds its sentence', async () => {
  expect(await loadPoints('training/passages', ['train.jsonl', 'val.jsonl'])).toHaveLength(1078);
});
