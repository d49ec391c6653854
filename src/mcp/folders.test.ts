import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/tiny.ts';
import { Folders } from './folders.ts';

const root = temporaryFolder();
const at = (path) => join(root, path);
for (const folder of ['calls/march', 'calls-private', 'more']) mkdirSync(at(folder), { recursive: true });
for (const file of ['calls/march/a.txt', 'calls/..b.txt', 'calls-private/c.txt', 'more/d.txt'])
  writeFileSync(at(file), file);
symlinkSync(at('calls'), at('shortcut'));
symlinkSync(at('calls/march/a.txt'), at('calls/latest.txt'));
symlinkSync(at('calls-private/c.txt'), at('calls/out.txt'));
symlinkSync(at('calls-private'), at('calls/out'));
const folders = await Folders.open([at('shortcut'), at('more')]);

test.each([
  [at('shortcut/march/a.txt'), 'calls/march/a.txt'],
  ['latest.txt', 'calls/march/a.txt'],
  ['..b.txt', 'calls/..b.txt'],
  ['d.txt', 'more/d.txt'],
])('reads a file inside: %#', async (name, content) => {
  expect(Buffer.from(await folders.read(name)).toString()).toBe(content);
});

test.each([at('calls-private/c.txt'), '../calls-private/c.txt', 'out.txt', 'out/c.txt', 'march', 'none.txt', '', '\0'])(
  'refuses anything else in the same words: %#',
  (name) => expect(folders.read(name)).rejects.toThrow('is not a file in the folders'),
);

test('with no folder, no file is read', async () => {
  await expect((await Folders.open([])).read(at('more/d.txt'))).rejects.toThrow('reads no files');
});

test.each(['', at('none'), at('more/d.txt')])('only a folder can be named: %#', (name) =>
  expect(Folders.open([name])).rejects.toThrow('is not a folder'),
);
