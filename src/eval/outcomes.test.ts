import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/tiny.ts';
import { digest } from '../core/digest.ts';
import { seededRandom } from '../core/random.ts';
import { remarksIn, shownRemark } from '../train/wording.ts';
import { filledRemark } from '../writers/remark.ts';
import { loadOutcomes } from './outcomes.ts';

const folder = temporaryFolder();
const PROMISE = "I'll do that today.";
const speech = `Ana: The van is dirty.\nBo: ${PROMISE}\nAna: The roof leaks.\nCy: ${PROMISE}\nAna: Good.\nBo: Bye.\n`;

function labelled(name, place, text, fields = {}) {
  const meetings = join(folder, name);
  mkdirSync(meetings);
  writeFileSync(join(folder, 'call.txt'), speech);
  const remark = { sentences: [[place, digest(text).slice(0, 6)]], mark: 'task', ...fields };
  writeFileSync(join(meetings, 'train.jsonl'), JSON.stringify({ source: 'call.txt', remarks: [remark] }));
  return loadOutcomes({ meetings, corpora: folder }, 'train');
}

test('a label whose place has moved finds the nearest sentence with its words', async () => {
  const [{ marks, outcomes }] = await labelled('moved', 4, PROMISE);
  expect([...marks]).toEqual([[3, 'task']]);
  expect(outcomes[0].sentences).toMatchObject([{ speaker: 'Cy' }]);
});

test('a label whose sentence is gone is refused, as are labels with no speech', async () => {
  await expect(labelled('gone', 1, 'Never said.')).rejects.toThrow('call.txt no longer has its sentence 1');
  await expect(loadOutcomes({ meetings: folder }, 'train')).rejects.toThrow('--corpora');
});

test.each([
  ['Bo', 'Kim'],
  ['Somebody Absent', 'nobody named'],
])('the writer is taught a task of %s as that of %s', async (owner, taught) => {
  const fields = { subject: 'the van', line: 'Wash the van.', owner, due: 'today' };
  const [remark] = remarksIn((await labelled(owner, 1, PROMISE, fields))[0]);
  const { kind, subject, line, taking } = shownRemark(remark, ['Kim', 'Kim', 'Kim'], seededRandom(1));
  expect(filledRemark(kind, subject, line, taking)).toBe(`Topic: the van\nTask: Wash the van. | ${taught} | today\n`);
});
