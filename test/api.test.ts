import { spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { InputError, Minuta, ModelError, parseMinutes } from '../src/index.ts';
import { train } from '../src/train/train.ts';
import { temporaryFolder, tinyPath } from './tiny.ts';

// The tiny models write nonsense, so these tests are about the machinery: the whole of it, with real processes.
const folder = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(folder, 'home'));
vi.stubEnv('HF_HUB_OFFLINE', '1');
const [model, checker, spotter] = ['smollm3', 'deberta', 'spotter'].map((name) => tinyPath(name));
const meeting = 'test/fixtures/formats/zoom.vtt';

describe('Minuta', () => {
  const minuta = new Minuta({ model, checker, spotter, threads: 1 });
  afterAll(() => minuta.close());

  test('calls take turns, report progress, and print nothing that the speech does not bear out', async () => {
    const stages = new Set();
    const [first, second] = await Promise.all([
      minuta.summarize(meeting, { title: 'First', onProgress: ({ stage }) => stages.add(stage) }),
      minuta.summarize(
        { text: 'Ana: The roof leaks in heavy rain.\nBo: I will call the builder.' },
        { title: 'Second' },
      ),
    ]);
    expect([first.transcript.title, second.transcript.title]).toEqual(['First', 'Second']);
    expect(stages).toContain('Writing the minutes');
    expect(first.dropped).toBeGreaterThan(0);
    expect(first.topics).toEqual([]);
  });

  test('an abort rejects a running and a waiting call, and the next call works', async () => {
    const stop = new AbortController();
    // Either may be the first to have read its file, and so the one that runs.
    const task = { signal: stop.signal, onProgress: () => stop.abort() };
    const calls = [minuta.summarize(meeting, task), minuta.summarize(meeting, task)];
    expect((await Promise.allSettled(calls)).map(({ reason }) => reason?.name)).toEqual(['AbortError', 'AbortError']);
    expect((await minuta.summarize(meeting)).version).toBe(1);
  });

  test('errors keep their class across the processes', async () => {
    await expect(minuta.summarize({ text: 'Ана: Я отправлю заказ поставщику в пятницу утром.' })).rejects.toThrow(
      InputError,
    );
    await expect(minuta.summarize(meeting, { views: 9 })).rejects.toThrow('at most 8 views');
    const wrong = new Minuta({ model: tinyPath('bart'), checker, spotter });
    await expect(wrong.summarize(meeting).finally(() => wrong.close())).rejects.toThrow(ModelError);
  });

  test('closing rejects the call in hand and any later one', async () => {
    const closing = new Minuta({ model, checker, spotter, threads: 1 });
    await expect(closing.summarize(meeting, { onProgress: () => closing.close() })).rejects.toThrow('closed');
    await expect(closing.summarize(meeting)).rejects.toThrow('closed');
  });

  test('a program that never closes it still ends', () => {
    const program = `import { Minuta } from 'minuta';
      const minutes = await new Minuta(${JSON.stringify({ model, checker, spotter, threads: 1 })}).summarize('${meeting}');
      console.log(minutes.version);`;
    const { stdout, status } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
      encoding: 'utf8',
      timeout: 50_000,
    });
    expect([stdout, status]).toEqual(['1\n', 0]);
  });
});

describe('minuta FILE', () => {
  const minuta = (args, input) => spawnSync(process.execPath, ['dist/cli.js', ...args], { input, encoding: 'utf8' });

  test('condenses a long meeting with an adapter that the user trained', async () => {
    const data = join(folder, 'data');
    for (const name of ['zoom.vtt', 'otter.txt']) cpSync(`test/fixtures/formats/${name}`, join(data, name));
    const out = join(folder, 'reconstructor');
    await train('reconstructor', { model: tinyPath('bart'), data, out, steps: 1, threads: 1, command: 'test' });
    const long = join(folder, 'long.txt');
    writeFileSync(
      long,
      Array.from(
        { length: 130 },
        (_, at) => `${at % 2 ? 'Ana' : 'Bo'}: The roof of house ${at} leaks when it rains.\n`,
      ).join(''),
    );
    const { stdout, stderr, status } = minuta([
      long,
      '--model',
      model,
      '--checker',
      checker,
      '--spotter',
      spotter,
      '--reconstructor',
      out,
      '--condense',
      'buckets',
      '--threads',
      '1',
      '--format',
      'json',
    ]);
    expect([status, stderr]).toEqual([0, expect.stringContaining('Finding what matters')]);
    expect(parseMinutes(stdout).transcript.utterances).toHaveLength(130);
  });

  test.each([
    ['an empty file', ['-'], '', 'empty'],
    ['a binary file', ['-'], Buffer.from([0, 1, 2, 0, 255, 0, 3, 0, 0, 0]), 'text'],
    ['a file with no speech', ['-'], 'WEBVTT\n\n', 'speech'],
    ['a bad option', [meeting, '--anchor-ratio', '7'], '', 'anchorRatio'],
    ['an output that cannot be written', [meeting, '-o', join(folder, 'no', 'minutes.md')], '', 'does not exist'],
  ])('refuses %s in one line, with no minutes', (_, args, input, reason) => {
    const { stdout, stderr, status } = minuta(args, input);
    expect([stdout, status, stderr.trim().split('\n')]).toEqual(['', 2, [expect.stringContaining(reason)]]);
  });
});
