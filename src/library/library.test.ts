import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { action, item, minutesOf, openLibrary, store, transcriptOf } from '../../test/library.ts';
import { temporaryFolder } from '../../test/tiny.ts';
import { InputError } from '../core/errors.ts';
import { Database } from './database.ts';
import { Library } from './library.ts';
import { MIGRATIONS } from './schema.ts';

const folder = temporaryFolder();
const call = transcriptOf(['Ana: The roof leaks.', 'Bo: I will call the builder.'], { title: 'Roof' });

test('the default file lies in MINUTA_HOME, and only its owner can read it', async () => {
  vi.stubEnv('MINUTA_HOME', join(folder, 'new', 'home'));
  const library = await Library.open();
  library.close();
  expect(library.path).toBe(join(folder, 'new', 'home', 'library.sqlite'));
  if (process.platform !== 'win32') expect(statSync(library.path).mode & 0o777).toBe(0o600);
  expect(() => library.list()).toThrow('closed');
});

test('the same speech under another title or other names changes no byte', async () => {
  const library = await openLibrary(folder);
  const { id } = library.add(call);
  const bytes = readFileSync(library.path);
  const again = transcriptOf(['A: The roof leaks.', 'B: I will call the builder.'], { title: 'Copy' });
  expect(library.add(again)).toEqual({ id, added: false });
  expect(readFileSync(library.path).equals(bytes)).toBe(true);
  expect(library.get(id)).toMatchObject({ title: 'Roof', transcript: call, minutes: null, duration: 19 });
});

test('minutes come back as they were saved, after the warnings from reading', async () => {
  const library = await openLibrary(folder);
  const minutes = JSON.parse(readFileSync('test/fixtures/minutes.json', 'utf8'));
  minutes.topics.unshift({ title: 'Was tea served?', notes: [], asked: true });
  const { id } = library.add(minutes.transcript, ['Read with care.']);
  library.saveMinutes(id, minutes);
  expect(library.get(id).minutes).toEqual({ ...minutes, warnings: ['Read with care.', ...minutes.warnings] });
});

test('what could not be read back is refused, and nothing changes', async () => {
  const library = await openLibrary(folder);
  const { id } = library.add(call);
  library.setJob(id, { state: 'running' });
  const before = library.get(id);
  for (const mistake of [
    () => library.add({ ...call, date: 'Tuesday' }),
    () => library.add(transcriptOf([])),
    () => library.saveMinutes(id, minutesOf(transcriptOf(['Cy: Another meeting.']))),
    () => library.saveMinutes(id, minutesOf(call, { decisions: [item('d1', 'Mend it.', [7])] })),
    () => library.setJob(id, { state: 'sleeping' }),
    () => library.remove(id, 'unknown'),
    () => library.get('unknown'),
  ])
    expect(mistake).toThrow(InputError);
  expect([library.list().length, library.get(id)]).toEqual([1, before]);
});

test('jobs outlive a restart, keep their order and options, and end with the minutes', async () => {
  const first = await openLibrary(folder, 'jobs.sqlite');
  const [a, b, c] = ['One.', 'Two.', 'Three.'].map((line) => first.add(transcriptOf([line])).id);
  for (const id of [b, a, c]) first.setJob(id, { state: 'queued', options: { detail: 'full' } });
  first.setJob(b, { state: 'running' });
  first.setJob(a, { state: 'failed', message: 'No memory.' });
  first.close();

  const library = await openLibrary(folder, 'jobs.sqlite');
  expect(library.get(a).job).toEqual({ state: 'failed', message: 'No memory.', options: { detail: 'full' } });
  library.setJob(a, { state: 'queued' });
  expect(library.unfinished().map(({ id }) => id)).toEqual([b, c, a]);
  library.saveMinutes(b, minutesOf(transcriptOf(['Two.'])));
  library.setJob(c, { state: 'cancelled' });
  expect(library.unfinished().map(({ id }) => id)).toEqual([a]);
  expect(library.get(b).job).toBeNull();
});

test('open actions are found by any whole word of the owner, the newest meeting first', async () => {
  const library = await openLibrary(folder);
  const tasks = (...owners) => ({ actions: owners.map((owner, at) => action(`a${at}`, `Task ${at}.`, [1], owner)) });
  const old = store(library, { ...call, date: '2025-01-01' }, tasks('Núñez, José', 'Josefa', null));
  store(library, transcriptOf(['One.', 'Two.'], { date: '2025-02-01' }), tasks('JOSE'));
  const owners = (filter) => library.actions(filter).map(({ owner }) => owner);
  expect(owners({ owner: 'jose' })).toEqual(['JOSE', 'Núñez, José']);
  expect(owners({ owner: 'José Nunez' })).toEqual(['Núñez, José']);
  expect([owners({ owner: null }), owners({ owner: '%' })]).toEqual([[null], []]);
  library.tickAction(old, 'a0');
  expect([owners({ owner: 'nunez' }), owners({ all: true }).length]).toEqual([[], 4]);
  expect(library.list().map(({ openActions }) => openActions)).toEqual([1, 2]);
  expect(library.actions()[1]).toMatchObject({ time: 10, meeting: { id: old, title: 'Roof', date: '2025-01-01' } });
});

test('removing leaves no byte of a meeting in any file, while another connection is open', async () => {
  const home = join(folder, 'removal');
  mkdirSync(home);
  const [library, other] = [await openLibrary(home, 'l.sqlite'), await openLibrary(home, 'l.sqlite')];
  // The index stores only what a word adds to the one before, so the mark is at each word's end.
  const speech = (mark, meeting) =>
    transcriptOf(Array.from({ length: 400 }, (_, at) => `Ana${mark}: We discussed ${at}m${meeting}${mark} today.`));
  const filler = (meeting) => store(library, speech('kept', meeting), {});
  for (const meeting of [1, 2, 3]) filler(meeting);
  const id = store(library, { ...speech('zqxj', 0), title: 'Titlezqxj' }, { actions: [action('a1', 'Azqxj.', [1])] });
  library.correctItem(id, 'a1', { text: 'Editzqxj.' });
  library.renameSpeaker(id, 'Anazqxj', 'Bozqxj');
  library.setJob(id, { state: 'failed', message: 'Failedzqxj.' });
  for (const meeting of [4, 5, 6]) filler(meeting);
  const holds = (text) => readdirSync(home).some((name) => readFileSync(join(home, name)).includes(text));
  expect([holds('zqxj'), other.search('7m0zqxj').length]).toEqual([true, 1]);

  library.remove(id);
  expect([holds('zqxj'), holds(id), readdirSync(home)]).toEqual([false, false, ['l.sqlite']]);
  expect([other.list().length, other.search('7m0zqxj'), other.search('7m5kept').length]).toEqual([6, [], 1]);
  library.remove(...library.list().map((meeting) => meeting.id));
  expect([holds('kept'), holds('discuss')]).toEqual([false, false]);
});

test('a migration runs once and keeps the data, a failed one changes nothing, and a newer file is refused', async () => {
  const library = await openLibrary(folder);
  library.add(call);
  const later = [...MIGRATIONS, "ALTER TABLE meetings ADD COLUMN room TEXT DEFAULT 'Hall'"];
  await expect(Database.open(library.path, [...later, 'NOT SQL'])).rejects.toThrow('cannot be used');
  (await Library.open(library.path)).close();
  (await Database.open(library.path, later)).close();
  const database = await Database.open(library.path, later);
  expect(database.all(z.any(), 'SELECT title, room FROM meetings')).toEqual([{ title: 'Roof', room: 'Hall' }]);
  database.close();
  await expect(Library.open(library.path)).rejects.toThrow(/newer minuta.*Update minuta/);
});

test("another program's file is refused and left as it is", async () => {
  const [text, foreign] = [join(folder, 'notes.txt'), join(folder, 'foreign.db')];
  writeFileSync(text, 'Some notes. '.repeat(100));
  const database = new DatabaseSync(foreign);
  database.exec('CREATE TABLE photos (name)');
  database.close();
  for (const path of [text, foreign]) {
    const bytes = readFileSync(path);
    await expect(Library.open(path)).rejects.toThrow('is not a library of meetings');
    expect(readFileSync(path).equals(bytes)).toBe(true);
  }
});
