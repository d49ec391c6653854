import { cpSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { parseMinutes } from '../src/index.ts';
import { filesIn, greeting, lines, meeting, minuta, start, tinyWriter, until, writeFiles } from './command.ts';
import { temporaryFolder } from './tiny.ts';

const root = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(root, 'dossier privé'));
vi.stubEnv('HF_HUB_OFFLINE', '1');
let folder = root;
beforeEach(() => {
  folder = mkdtempSync(join(root, 'Conseil général #'));
});

test('mirrors a folder, goes on past a bad file, and lists it at the end', async () => {
  writeFiles(folder, { 'in/année 1/réunion.txt': meeting(1), 'in/année 1/bad.vtt': 'WEBVTT\n', 'in/call.mp4': '' });
  cpSync('test/fixtures/formats/teams.docx', join(folder, 'in/année 1/réunion.docx'));
  const args = ['batch', 'in', '--out', 'procès verbaux', '--format', 'md,json', ...tinyWriter];
  const { status, stdout, stderr } = await minuta(args, folder);
  const outputs = ['docx.json', 'docx.md', 'txt.json', 'txt.md'].map((ending) => `année 1/réunion.${ending}`);
  expect(filesIn(join(folder, 'procès verbaux'))).toEqual(outputs);
  expect([status, lines(stdout).length]).toEqual([2, 4]);
  expect(stderr).toContain('1 other file (.mp4)');
  expect(lines(stderr).slice(-2)).toEqual([
    'minuta: 2 written, 0 already done, 1 failed.',
    '  in/année 1/bad.vtt: The file holds no speech.',
  ]);
  const { transcript } = parseMinutes(readFileSync(join(folder, 'procès verbaux', outputs[2]), 'utf8'));
  expect(transcript.utterances[0].text).toContain('house 1');
});

test('models that cannot be used stop the run, and no file is blamed', async () => {
  writeFiles(folder, { 'in/a.txt': meeting(1), 'in/b.txt': meeting(2) });
  const { status, stderr } = await minuta(
    ['batch', 'in', '--out', 'out', ...tinyWriter, '--model', './missing'],
    folder,
  );
  expect([status, lines(stderr).slice(-2)]).toEqual([
    1,
    [expect.stringContaining('0 failed'), expect.stringContaining('missing')],
  ]);
});

test('--watch picks up a new file, and the next run finds it done', async () => {
  writeFiles(folder, { 'in/.keep': '' });
  const args = ['batch', 'in', '--out', 'in/minutes', ...tinyWriter];
  const watcher = start([...args, '--watch', '--settle', '0.1'], folder);
  await until(() => watcher.stderr.includes('Watching'));
  writeFiles(folder, { 'in/new/call.txt': greeting(1) });
  await until(() => watcher.stdout.includes('call.txt.md'));
  watcher.pressControlC();
  expect((await watcher.ended).status).toBe(130);
  expect(await minuta(args, folder)).toMatchObject({ status: 0, stderr: expect.stringContaining('1 already done') });
});

test.each([
  [['batch', '.'], 'required option'],
  [['batch', 'missing', '--out', 'out'], 'not a folder'],
  [['batch', '.', '--out', 'out'], 'holds no transcripts'],
  [['worker', '--queue', 'redis://:hunter2/x@127.0.0.1'], 'percent-encoded'],
  [['batch', '.', '--out', 'out', '--queu=redis://:hunter2@127.0.0.1'], 'unknown option'],
])('refuses %j', async (args, reason) => {
  const { status, stderr } = await minuta(args, folder);
  expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
  expect(stderr).not.toContain('hunter2');
  expect(existsSync(join(folder, 'out'))).toBe(false);
});
