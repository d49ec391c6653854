import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder, tinyEngine } from './tiny.ts';

const env = { ...process.env, MINUTA_HOME: temporaryFolder(), HF_HUB_OFFLINE: '1', MINUTA_TOKEN: '' };

async function serve() {
  const args = ['dist/cli.js', 'serve', '--port', '0', ...tinyEngine()];
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const stop = () => {
    child.kill('SIGINT');
    return exited;
  };
  onTestFinished(stop);
  const url = String(await once(child.stdout, 'data')).trim();
  return { stop, meetings: async (init) => (await fetch(`${url}api/meetings`, init)).json() };
}

test('minutes that Ctrl+C interrupts are written at the next start, by the real models’ process', async () => {
  const first = await serve();
  const body = new FormData();
  body.append('files', new Blob([readFileSync('examples/library-move.txt')]), 'move.txt');
  await first.meetings({ method: 'POST', body });
  await first.stop();

  const { meetings } = await serve();
  await expect
    .poll(meetings, { timeout: 50_000 })
    .toMatchObject([{ title: 'Branch library move', hasMinutes: true, job: null }]);
});
