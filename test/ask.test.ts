import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { greeting, lines, minuta, writeFiles } from './command.ts';
import { temporaryFolder, tinyPath } from './tiny.ts';

const folder = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(folder, 'home'));
vi.stubEnv('HF_HUB_OFFLINE', '1');

test('Ctrl-C keeps the answers given so far', async () => {
  writeFiles(folder, { 'call.txt': greeting(1) });
  const saved = join(folder, 'answers.json');
  const args = ['ask', join(folder, 'call.txt'), '-o', '-', '-o', saved, '--encoder', tinyPath('bert')];
  const child = spawn(process.execPath, ['dist/cli.js', ...args, '--threads', '1']);
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdin.write('What are the decisions?\n');
  let printed = '';
  child.stdout.on('data', (text) => {
    printed += text;
    if (printed.includes('room 1')) child.kill('SIGINT');
  });
  const [status] = await once(child, 'exit');
  expect(status).toBe(130);
  expect(lines(readFileSync(saved, 'utf8')).map((line) => JSON.parse(line).question)).toEqual([
    'What are the decisions?',
  ]);
});

test('the library answers each question under its heading', async () => {
  await minuta(['add', 'test/fixtures/minutes.json']);
  const { status, stdout } = await minuta(['ask', '--library', 'What are the decisions?', 'What are the actions?']);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^> What are the decisions\?\nDepot cold room.*\n\n> What are the actions\?\nDepot cold room/s,
  );
});

test('options for reading a transcript are refused with --library, not passed over', async () => {
  const { status, stderr } = await minuta(['ask', '--library', 'Who pays?', '--exclude', '1:00-2:00']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/--exclude.*cannot be used with.*--library/)]);
});
