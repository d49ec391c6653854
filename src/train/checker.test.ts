import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { passageFolder } from '../../test/passages.ts';
import { temporaryFolder, tinyPath } from '../../test/tiny.ts';
import { evaluateChecker } from '../eval/checker.ts';
import { loadClaims } from '../eval/claims.ts';
import { loadPairs } from '../eval/repeats.ts';
import { localModels } from '../minutes/models.ts';
import { train } from './train.ts';

const folder = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(folder, 'home'));
const lines = ['The van is old.', 'I will send the order.'].map((text) => ({ speaker: 'Ana', text }));
const notes = ['The van is old.', 'The order is old and the van is sent today.'];

const dataWith = (name, claims) => passageFolder(join(folder, name), lines, { claims });

// Both ways round, since the random model may happen to agree with one.
test.each([0, 1])('a trained checker believes the note that it was taught is true: %d', async (truth) => {
  const claims = notes.map((text, at) => ({ kind: 'note', text, isTrue: at === truth, worth: at === truth ? 0 : 2 }));
  const [data, out] = [dataWith(`data${truth}`, claims), join(folder, `out${truth}`)];
  const settings = { steps: 40, accumulate: 4, learningRate: 0.02, rank: 4, threads: 1, command: 'typed' };
  await train('checker', { ...settings, model: tinyPath('deberta'), data, out });
  const checker = await localModels({ checker: out, threads: 1 }).checker({});
  expect(await evaluateChecker(await loadClaims(data, 'val.jsonl'), [], checker)).toEqual({
    note: [1, 2],
    worth: [1, 2],
  });
});

test('an action is put to the checker with its remark, though they share no word', async () => {
  const data = dataWith('remark', [{ kind: 'action', text: 'Sell the van.', isTrue: false, line: 1 }]);
  expect(await loadClaims(data, 'val.jsonl')).toMatchObject([
    { question: ['Ana: The van is old. I will send the order.', 'Someone takes on this task: Sell the van.'] },
  ]);
});

test.each([0, 1])('a trained checker takes for a repeat the pair that it was taught is one: %d', async (repeat) => {
  const [data, out] = [dataWith(`pairs${repeat}`, []), join(folder, `repeats${repeat}`)];
  const pairs = notes.map((b, at) => ({
    source: 'invented',
    a: 'The van.',
    b,
    keep: at === repeat ? 'either' : 'both',
  }));
  const rows = ['train', 'val'].flatMap((set) => pairs.map((pair) => JSON.stringify({ ...pair, set })));
  writeFileSync(join(data, 'repeats.jsonl'), rows.join('\n'));
  const settings = { steps: 40, accumulate: 4, learningRate: 0.02, rank: 4, threads: 1, command: 'typed' };
  await train('checker', { ...settings, model: tinyPath('deberta'), data, out });
  const checker = await localModels({ checker: out, threads: 1 }).checker({});
  expect(await evaluateChecker([], await loadPairs(data, 'val'), checker)).toEqual({ repeat: [1, 2] });
});
