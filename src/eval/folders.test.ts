import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/tiny.ts';
import { loadFolder } from './corpora.ts';
import { loadQuestionFolder, loadSummaryFolder } from './folders.ts';

const root = temporaryFolder();
const SPEECH = 'Ana: We ship on Friday.\nBo: Agreed.\n';
function folderOf(name, files) {
  mkdirSync(join(root, name));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(root, name, file), text);
  return join(root, name);
}

test('labels find their transcript, as Windows saves them too, and are never taken for one', async () => {
  const folder = folderOf('good', {
    'v1.2.txt': SPEECH,
    'v1.2.summary.md': Buffer.from('\uFEFFWe ship\r\non Friday.\r\n', 'utf16le'),
    'v1.2.questions.jsonl': '\uFEFF{"question":"When?","answer":"On Friday."}\r\n\r\n',
    'unlabelled.txt': SPEECH,
  });
  expect(await loadSummaryFolder(folder)).toMatchObject([{ id: 'v1.2.txt', summary: 'We ship on Friday.' }]);
  expect(await loadQuestionFolder(folder)).toMatchObject([{ queries: [{ question: 'When?', answer: 'On Friday.' }] }]);
  expect((await loadFolder(folder)).map(({ id }) => id)).toEqual(['unlabelled.txt', 'v1.2.txt']);
});

test('a link to a transcript is read like the transcript', async () => {
  const [elsewhere, folder] = [folderOf('elsewhere', { 'a.txt': SPEECH }), folderOf('linked', { 'b.txt': SPEECH })];
  symlinkSync(join(elsewhere, 'a.txt'), join(folder, 'a.txt'));
  expect((await loadFolder(folder)).map(({ id }) => id)).toEqual(['a.txt', 'b.txt']);
});

test.each([
  ['No transcript in', { 'a.txt': SPEECH }],
  ['has no transcript of the same name', { 'b.txt': SPEECH, 'a.questions.jsonl': '' }],
  ['could belong to', { 'a.txt': SPEECH, 'a.md': SPEECH, 'a.questions.jsonl': '' }],
  ['line 2', { 'a.txt': SPEECH, 'a.questions.jsonl': '\n{"question":"When?"}' }],
])('a folder is refused with "%s"', async (reason, files) => {
  await expect(loadQuestionFolder(folderOf(reason, files))).rejects.toThrow(reason);
});
