import { appendFileSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { filesIn, greeting, numbered, writeFiles } from '../../test/command.ts';
import { temporaryFolder } from '../../test/tiny.ts';
import { Library } from '../library/library.ts';
import { writeMinutes } from '../minutes/minutes.ts';
import { localModels } from '../minutes/models.ts';
import { minutesSettings } from '../minutes/options.ts';
import { engineFingerprint } from './fingerprint.ts';
import { listTranscripts } from './inputs.ts';
import { BatchRun } from './run.ts';

const root = temporaryFolder();
const { signal } = new AbortController();
let folder = root;
const at = (name) => join(folder, name);
beforeEach(() => {
  folder = mkdtempSync(join(root, 'Conseil général '));
});

/** The real pipeline in this process: a greeting gives it no reason to load a model. */
async function batch(changes = {}, beforeJob = () => {}) {
  const defaults = { folder: at('in'), out: at('out'), formats: ['md'], force: false, read: {}, render: {} };
  const archive = { ...defaults, settings: minutesSettings({}), engine: 'first', ...changes };
  const seen = { jobs: 0, paths: [] };
  const runner = {
    capacity: 1,
    run: async (_, { transcript, settings }) => {
      seen.jobs++;
      beforeJob();
      return writeMinutes(transcript, settings, localModels({}));
    },
    forget: async () => {},
  };
  const onWritten = (path) => seen.paths.push(relative(folder, path));
  const run = new BatchRun(archive, runner, { signal, onProgress() {}, onFailure() {}, onWritten });
  const { files } = await listTranscripts(archive.folder, ['txt', 'md', 'json'], signal);
  await run.run([[...files.keys()]]);
  return { ...seen, failures: run.failures.map(({ message }) => message) };
}

test('work is done again only if the input, the settings or the models change', async () => {
  writeFiles(folder, numbered(2, greeting));
  expect(await batch()).toEqual({ jobs: 2, paths: ['out/0.txt.md', 'out/1.txt.md'], failures: [] });
  writeFiles(folder, numbered(2, greeting));
  expect(await batch()).toEqual({ jobs: 0, paths: [], failures: [] });
  writeFiles(folder, { 'in/1.txt': greeting(7) });
  expect(await batch()).toMatchObject({ jobs: 1, paths: ['out/1.txt.md'] });
  expect(await batch({ engine: 'second' })).toMatchObject({ jobs: 2 });
  expect(await batch({ engine: 'second', settings: minutesSettings({ detail: 'full' }) })).toMatchObject({ jobs: 2 });
});

test('another format, another layout and a deleted output need no model', async () => {
  writeFiles(folder, numbered(1, greeting));
  await batch();
  expect(readFileSync(at('out/.minuta/0.txt.json'), 'utf8')).not.toContain('room');
  expect(await batch({ formats: ['md', 'json'] })).toMatchObject({ jobs: 0, paths: ['out/0.txt.json'] });
  rmSync(at('out/0.txt.md'));
  expect(await batch()).toMatchObject({ jobs: 0, paths: ['out/0.txt.md'] });
  expect(await batch({ render: { withTranscript: true } })).toMatchObject({ jobs: 0, paths: ['out/0.txt.md'] });
  expect(readFileSync(at('out/0.txt.md'), 'utf8')).toContain('room 0');
});

test('edited minutes are replaced only by force, and a file of the user never', async () => {
  writeFiles(folder, { ...numbered(2, greeting), 'out/1.txt.md': 'Mine' });
  await batch();
  appendFileSync(at('out/0.txt.md'), 'Approved');
  expect((await batch()).failures).toEqual([expect.stringContaining('in the way')]);
  writeFiles(folder, { 'in/0.txt': greeting(7) });
  expect(await batch()).toMatchObject({ jobs: 0, failures: [expect.stringContaining('edited'), expect.any(String)] });
  expect(readFileSync(at('out/0.txt.md'), 'utf8')).toContain('Approved');
  expect((await batch({ force: true })).paths).toEqual(['out/0.txt.md']);
  expect(readFileSync(at('out/1.txt.md'), 'utf8')).toBe('Mine');
});

test('an edit made while the models run is kept', async () => {
  writeFiles(folder, numbered(1, greeting));
  await batch();
  const { failures } = await batch({ engine: 'second' }, () => writeFileSync(at('out/0.txt.md'), 'Approved'));
  expect(failures).toEqual([expect.stringContaining('edited')]);
  expect(readFileSync(at('out/0.txt.md'), 'utf8')).toBe('Approved');
});

test('a run killed between its record and its output leaves the old output out of date', async () => {
  writeFiles(folder, numbered(1, greeting));
  await batch({ formats: ['json'] });
  const old = readFileSync(at('out/0.txt.json'));
  writeFiles(folder, { 'in/0.txt': greeting(7) });
  await batch({ formats: ['json'] });
  writeFileSync(at('out/0.txt.json'), old);
  expect(await batch({ formats: ['json'] })).toEqual({ jobs: 0, paths: ['out/0.txt.json'], failures: [] });
});

test('two archives cannot share an output, but an archive may move', async () => {
  writeFiles(folder, { 'in/call.txt': greeting(1), 'other/call.txt': greeting(2) });
  await batch();
  expect((await batch({ folder: at('other'), force: true })).failures).toEqual([expect.stringContaining('collide')]);
  renameSync(at('in'), at('moved'));
  expect(await batch({ folder: at('moved') })).toEqual({ jobs: 0, paths: [], failures: [] });
});

test('the outputs of any run are not input, wherever they lie', async () => {
  writeFiles(folder, { 'in/call.txt': greeting(1), 'in/call.md': greeting(2) });
  for (const out of ['in', 'in/minutes', 'in/more', 'in'])
    expect((await batch({ out: at(out), formats: ['txt'] })).failures).toEqual([]);
  const outputs = ['', 'minutes/', 'more/'].flatMap((place) => [`${place}call.md.txt`, `${place}call.txt.txt`]);
  expect(filesIn(at('in'))).toEqual(['call.md', 'call.txt', ...outputs].sort());
});

test('two runs at once share the work', async () => {
  writeFiles(folder, numbered(12, greeting));
  const [first, second] = await Promise.all([batch({ out: at('in/out') }), batch({ out: at('in/out') })]);
  expect([first.jobs + second.jobs, first.failures, second.failures]).toEqual([12, [], []]);
  expect(filesIn(at('in/out'))).toHaveLength(12);
});

test('neither bad files nor failed meetings stop a run', async () => {
  writeFiles(folder, { ...numbered(5, () => ''), 'in/z.txt': greeting(1) });
  expect(await batch()).toMatchObject({ paths: ['out/z.txt.md'], failures: { length: 5 } });
  writeFiles(folder, numbered(5, greeting));
  expect((await batch({}, () => JSON.parse('{'))).failures).toHaveLength(5);
});

test('the library gets each meeting once, even after the minutes were written', async () => {
  writeFiles(folder, numbered(2, greeting));
  await batch();
  const library = await Library.open(at('library.sqlite'));
  expect(await batch({ library })).toEqual({ jobs: 0, paths: [], failures: [] });
  const ids = library.list().map(({ id }) => id);
  expect(ids.map((id) => library.get(id).minutes.version)).toEqual([1, 1]);
  library.remove(ids[0]);
  await batch({ library });
  expect(library.list()).toHaveLength(1);
  library.close();
});

test('an adapter counts by its content, and threads do not count', async () => {
  writeFiles(folder, { 'a/adapter.safetensors': '1', 'b/adapter.safetensors': '1', 'c/adapter.safetensors': '2' });
  const engines = [{ adapter: at('a') }, { adapter: at('b'), threads: 1 }, { adapter: at('c') }];
  const [a, b, c] = await Promise.all(engines.map((engine) => engineFingerprint(engine, signal)));
  expect([a === b, a === c]).toEqual([true, false]);
});
