import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';

const cli = resolve(process.env.MINUTA_CLI ?? 'dist/cli.js');
const saved = fs.readFileSync('test/fixtures/minutes.json', 'utf8');
let folder: string;

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'minuta-test-'));
  write('m.json', saved);
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

const read = (name) => fs.readFileSync(resolve(folder, name), 'utf8');
const write = (name, content) => fs.writeFileSync(join(folder, name), content);
const run = (command, args, input?) =>
  spawnSync(command, args, { cwd: folder, encoding: 'utf8', input, env: { ...process.env, TMPDIR: folder } });
const render = (...args) => run(process.execPath, [cli, 'render', 'm.json', ...args]);

test('prints Markdown, from a file or standard input', () => {
  const { stdout, stderr, status } = render();
  expect([stdout.split('\n')[0], stderr, status]).toEqual(['# Depot cold room', '', 0]);
  expect(run(process.execPath, [cli, 'render', '-'], saved).stdout).toBe(stdout);
});

test('reads a file saved as UTF-16', () => {
  write('m.json', Buffer.from(`\ufeff${saved}`, 'utf16le'));
  expect(render().stdout).toContain('Núñez, José');
});

test('writes each file in the format of its name', () => {
  const starts = { 'a.MD': '# Depot', 'a.txt': 'Depot', 'a.htm': '<!doctype', 'a.docx': 'PK', 'a.csv': '\ufeffaction' };
  expect(render(...Object.keys(starts).flatMap((name) => ['-o', name]))).toMatchObject({ status: 0, stdout: '' });
  for (const [name, start] of Object.entries(starts)) expect(read(name).slice(0, start.length)).toBe(start);
});

test('replaces a file only with --force, and keeps it private', () => {
  fs.writeFileSync(join(folder, 'a.md'), 'mine', { mode: 0o600 });
  expect(render('-o', 'a.md')).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(read('a.md')).toBe('mine');
  expect(render('-o', 'a.md', '--force').status).toBe(0);
  expect(read('a.md')).toContain('# Depot');
  expect(fs.statSync(join(folder, 'a.md')).mode & 0o777).toBe(0o600);
});

test.each([
  ['-o link.json --force', 'one of the inputs'],
  ['-o ./first.md', 'named twice'],
  ['-o missing/a.md', 'folder does not exist'],
  ['-o a.pdf', 'gives no format'],
  ['--recording javascript:void(0)', 'https://'],
  ['--template missing.md', 'missing.md'],
  ['--template bad.md.liquid', 'titel'],
  ['--template page.html.liquid', 'no output has that format'],
  ['--speaker Ana', 'old=new'],
])('refuses %s before writing anything', (args, message) => {
  fs.symlinkSync('m.json', join(folder, 'link.json'));
  write('bad.md.liquid', '{{ titel }}');
  expect(render('-o', 'first.md', ...args.split(' '))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(fs.readdirSync(folder).sort()).toEqual(['bad.md.liquid', 'link.json', 'm.json']);
});

test('a write that is cut short harms no file and loses nothing', () => {
  write('a.docx', 'mine');
  const limited = ['-c', 'ulimit -f 8 && exec "$@"', 'sh', process.execPath, cli, 'render', 'm.json'];
  const { status, stderr } = run('sh', [...limited, '-o', 'a.docx', '-o', 'a.md', '--force']);
  expect(status).toBe(1);
  expect(read('a.docx')).toBe('mine');
  expect(read('a.md')).toContain('# Depot');
  expect(JSON.parse(read(/kept as JSON in (.+)\./.exec(stderr)[1]))).toEqual(JSON.parse(saved));
  expect(fs.readdirSync(folder).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});

test('a template lays out its own format only', () => {
  write('t.html.liquid', '<p>{{ title }}</p>');
  expect(render('--template', 't.html.liquid', '-o', '-', '-o', 'a.md').stdout).toBe('<p>Depot cold room</p>');
  expect(read('a.md')).toContain('## Decisions');
});

test('corrections reach the transcript, the owners and the items', () => {
  const { stdout } = render('--speaker', 'Speaker 1=Ana', '--replace', 'pre-door=Praetor', '--with-transcript');
  expect(stdout).toContain('**Ana:** Send the Praetor order.');
  expect(stdout).toContain('Ana said that');
  expect(stdout).not.toMatch(/Speaker 1|pre-door/);
});

test('says when a rename matches nobody', () => {
  expect(render('--speaker', 'Nobody=Ana').stderr).toContain('No speaker is called "Nobody"');
});
