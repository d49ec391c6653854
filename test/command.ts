import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { tinyEngine } from './tiny.ts';

const cli = join(import.meta.dirname, '../dist/cli.js');

export const tinyWriter = tinyEngine('llama');

/** Starts the built command, as the leader of a process group like a terminal's. It is killed when the test ends. */
export function start(args, cwd) {
  const child = spawn(process.execPath, [cli, ...args], { cwd, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const run = { child, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (run[name] += text));
  run.ended = new Promise((resolve) => child.on('close', (status) => resolve({ ...run, status })));
  run.pressControlC = () => process.kill(-child.pid, 'SIGINT');
  onTestFinished(() => void child.kill('SIGKILL'));
  return run;
}

export const minuta = (args, cwd) => start(args, cwd).ended;

export const until = (condition) => vi.waitUntil(condition, { timeout: 55_000, interval: 20 });

export const lines = (text) => text.split('\n').filter(Boolean);

/** The ids of the live processes in the group that `start` made. */
export function processesOf({ child }) {
  return lines(execFileSync('ps', ['-A', '-o', 'pid=,pgid=,stat='], { encoding: 'utf8' }))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, group, state]) => Number(group) === child.pid && !state.startsWith('Z'))
    .map(([id]) => Number(id));
}

/** Waits for the command to start the models' process, and gives its id. */
export const modelsOf = (run) => until(() => processesOf(run).find((id) => id !== run.child.pid));

/** A greeting gives the writer nothing to read, so no model is loaded. */
export const greeting = (at) => `Ana: Hello, this is room ${at}.\n`;
export const meeting = (at) =>
  `Ana: The roof of house ${at} leaks in heavy rain.\nBo: I will call the builder today.\n`;

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export const numbered = (count, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`in/${at}.txt`, content(at)]));

/** Everything under a folder but the records of a batch, so that a temporary file or a lock shows. */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.\w+$/.test(name) && !/\.minuta(\/.*\.json)?$/.test(name))
    .sort();
