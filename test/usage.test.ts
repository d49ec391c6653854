// What holds for every command, including those that are added later.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { describe, expect, test, vi } from 'vitest';
import { explainMistakes } from '../src/cli/mistakes.ts';
import {
  filesIn,
  meeting,
  minuta,
  modelsOf,
  numbered,
  processesOf,
  start,
  tinyWriter,
  until,
  writeFiles,
} from './command.ts';
import { temporaryFolder } from './tiny.ts';

const root = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(root, 'home'));
vi.stubEnv('HF_HUB_OFFLINE', '1');

/** The real program, caught as main.ts hands it over, so that walking it starts no process. */
vi.mock(import('../src/cli/mistakes.ts'), { spy: true });
const parsing = vi.spyOn(Command.prototype, 'parseAsync').mockResolvedValue();
const helping = vi.spyOn(Command.prototype, 'help').mockReturnValue();
await import('../src/cli/main.ts');
const [program] = explainMistakes.mock.calls[0];
parsing.mockRestore();
helping.mockRestore();

const below = (parent, path = []) =>
  parent.commands.flatMap((command) => {
    const words = [...path, command.name()];
    return [{ line: words.join(' '), words, command }, ...below(command, words)];
  });

/** What the program prints for a line that it does not run. */
async function answerTo(args) {
  let printed = '';
  const write = (text) => {
    printed += text;
  };
  for (const { command } of [{ command: program }, ...below(program)])
    command.configureOutput({ writeOut: write, writeErr: write });
  await expect(program.parseAsync(args, { from: 'user' })).rejects.toHaveProperty('exitCode');
  return printed;
}

const slip = (word) => `${word.slice(0, -2)}${word.at(-1)}${word.at(-2)}${word.at(-1) === word.at(-2) ? 'x' : ''}`;

describe.each(below(program))('minuta $line', ({ line, words, command }) => {
  test('has an example in its help', async () => {
    expect(await answerTo([...words, '--help'])).toMatch(
      new RegExp(`^Examples?:\\n[^]*minuta ${line === 'summarize' ? '' : line}`, 'm'),
    );
  });

  test('is suggested when mistyped', async () => {
    expect(await answerTo([...words.slice(0, -1), slip(words.at(-1))])).toMatch(
      new RegExp(`Did you mean.* ${words.at(-1)}`),
    );
  });

  if (command.options.length > 0)
    test('suggests each of its flags when mistyped', async () => {
      for (const { long } of command.options)
        expect(await answerTo([...words, slip(long)])).toMatch(new RegExp(`Did you mean.* ${long}`));
    });
});

test('help whose reader has gone, as `head` does, ends quietly', async () => {
  const { child, ended } = start(['ask', '--help']);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('a file named like a mistyped command is still read', async () => {
  writeFiles(root, { reed: '' });
  expect((await minuta(['reed'], root)).stderr).toBe('minuta: reed: The file is empty.\n');
});

describe('Ctrl-C', () => {
  test.each([
    ['summarize', 'in/0.txt', '-o', 'out/minutes.md'],
    ['batch', 'in', '--out', 'out'],
  ])('ends %s and its models, and leaves nothing behind', async (...args) => {
    const folder = mkdtempSync(join(root, 'meetings-'));
    writeFiles(folder, numbered(2, meeting));
    mkdirSync(join(folder, 'out'));
    const run = start([...args, ...tinyWriter], folder);
    await modelsOf(run);
    run.pressControlC();
    const { stdout, stderr } = await run.ended;
    await until(() => processesOf(run).length === 0);
    expect([stdout, filesIn(join(folder, 'out'))]).toEqual(['', []]);
    expect(stderr).not.toMatch(/memory|Error/);
  });

  test("the models' process ends with its parent even in a step that never yields", async () => {
    const lifeline = JSON.stringify(pathToFileURL('dist/lifeline.js'));
    const step =
      'console.log(process.pid); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50_000); console.log("alive")';
    const launch = `child_process.spawn(process.execPath, ['--import', ${lifeline}, '-e', ${JSON.stringify(step)}], { stdio: 'inherit' })`;
    const parent = spawn(process.execPath, ['-e', launch]);
    await once(parent.stdout, 'data');
    parent.kill('SIGKILL');
    // The pipe closes when the last process that holds it has gone.
    expect(await parent.stdout.toArray()).toEqual([]);
  });
});
