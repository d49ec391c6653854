import { utimesSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { directorySize } from '../models/hub/disk.ts';
import { model, runModels, send, startHub, weights } from '../models/hub/hub.mock.ts';
import { downloadDirectory, modelHome } from '../models/hub/store.ts';

const until = (condition) => vi.waitUntil(condition, { timeout: 50_000 });

test('fetches, lists and removes a model', async () => {
  await startHub();
  const fetched = await runModels('fetch', model).outcome;
  expect(fetched).toMatchObject({ status: 0, stdout: `${model} is ready in ${downloadDirectory(model)}\n` });
  expect(fetched.stderr.split('\n')[0]).toBe(`Downloading ${model} (300 kB)`);

  const { stdout } = await runModels().outcome;
  expect(stdout).toMatch(/example\/tiny +downloaded +300 kB +300 kB/);
  expect(stdout).toMatch(/SmolLM3-3B +not downloaded +6.17 GB +-/);

  expect((await runModels('remove', model).outcome).stdout).toBe(`Freed 300 kB of ${model}.\n`);
  expect((await runModels('remove', model).outcome).status).toBe(2);
});

test('two processes share one download', async () => {
  const hub = await startHub();
  const runs = [runModels('fetch', model), runModels('fetch', model)];
  hub.onWeights = async (request, response) => {
    await until(() => runs.some((run) => run.said().includes('Waiting for another process')));
    send(request, response, weights);
  };
  for (const run of runs) expect((await run.outcome).status).toBe(0);
  expect(hub.weightRequests).toHaveLength(1);
});

test('takes over and resumes the download of a killed process', async () => {
  const hub = await startHub();
  hub.onWeights = (request, response) => send(request, response, weights, 200_000);
  const killed = runModels('fetch', model);
  await until(async () => (await directorySize(downloadDirectory(model))) > 200_000);
  killed.kill();
  await killed.outcome;

  const successor = runModels('fetch', model);
  // Ages the abandoned lock, in place of waiting for it to go stale.
  utimesSync(`${modelHome(model)}.lock`, 0, 0);
  expect((await successor.outcome).status).toBe(0);
  expect(hub.weightRequests.map(({ headers }) => headers.range)).toEqual([undefined, 'bytes=200000-']);
});
