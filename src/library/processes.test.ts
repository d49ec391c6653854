import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { openLibrary } from '../../test/library.ts';
import { temporaryFolder } from '../../test/tiny.ts';

const folder = temporaryFolder();

/** Stores meetings with their minutes, and prints each id once it is saved. */
const WRITER = `
  import { writeSync } from 'node:fs';
  import { Library } from 'minuta';
  const [path, from, to] = process.argv.slice(1);
  const library = await Library.open(path);
  for (let number = Number(from); number < Number(to); number++) {
    const utterances = Array.from({ length: 40 }, (_, at) => (
      { speaker: 'Ana', start: at, end: null, text: 'Point ' + at + ' of meeting' + number }));
    const transcript = { title: null, date: null, utterances };
    const task = { id: 'a1', text: 'Task', citations: [0], origin: 'model', owner: null, due: null, dueDate: null, done: false };
    const { id } = library.add(transcript);
    library.saveMinutes(id, { version: 1, transcript, warnings: [], dropped: 0, summary: [], decisions: [], actions: [task], problems: [], topics: [] });
    writeSync(1, id + '\\n');
  }`;

const startWriter = (path, from, to) =>
  spawn(process.execPath, ['--input-type=module', '-e', WRITER, path, from, to], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });

async function expectWhole(name, saved) {
  const library = await openLibrary(folder, name);
  const meetings = library.list();
  const finished = meetings.filter(({ hasMinutes }) => hasMinutes).map(({ id }) => id);
  expect(finished).toEqual(expect.arrayContaining(saved));
  expect(library.actions()).toHaveLength(finished.length);
  expect(library.search('"point 39"', { limit: 1000 })).toHaveLength(meetings.length);
  const database = new DatabaseSync(library.path);
  database.exec("INSERT INTO words (words, rank) VALUES ('integrity-check', 1)");
  expect(database.prepare('PRAGMA integrity_check').all()).toEqual([{ integrity_check: 'ok' }]);
  database.close();
  return finished.length;
}

test('kills in the middle of 100 writes lose nothing that was reported saved', async () => {
  const path = join(folder, 'killed.sqlite');
  const saved = [];
  for (const killAt of [10, 35, 60, 85, Infinity]) {
    const writer = startWriter(path, saved.length, 100);
    const exit = once(writer, 'exit');
    for await (const id of createInterface({ input: writer.stdout })) {
      saved.push(id);
      if (saved.length < killAt || writer.killed) continue;
      // The journal exists only while a transaction is half written.
      for (let look = 0; look < 20_000 && !existsSync(`${path}-journal`); look++);
      writer.kill('SIGKILL');
    }
    await exit;
    await expectWhole('killed.sqlite', saved);
  }
  expect(await expectWhole('killed.sqlite', saved)).toBe(100);
});

test('two processes create one library and write overlapping meetings at once', async () => {
  const path = join(folder, 'shared.sqlite');
  const exits = [startWriter(path, 0, 30), startWriter(path, 10, 40)].map((writer) => once(writer, 'exit'));
  expect((await Promise.all(exits)).map(([status]) => status)).toEqual([0, 0]);
  expect(await expectWhole('shared.sqlite', [])).toBe(40);
});

test('importing the package loads no native code until a library is opened', () => {
  const program = `
    const loaded = [];
    const { dlopen } = process;
    process.dlopen = (...args) => (loaded.push(args[1]), dlopen(...args));
    const { Library } = await import('minuta');
    const before = loaded.length;
    await Library.open(process.argv[1]);
    console.log(before, loaded.length);`;
  const args = ['--input-type=module', '-e', program, join(folder, 'lazy.sqlite')];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout).toBe('0 1\n');
});
