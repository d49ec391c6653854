import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { parseMinutes } from '../src/index.ts';
import {
  filesIn,
  greeting,
  lines,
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
import { PASSWORD, startQueueServer } from './queue-server.ts';
import { temporaryFolder } from './tiny.ts';

const root = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(root, 'home'));
vi.stubEnv('HF_HUB_OFFLINE', '1');
let folder = root;
beforeEach(() => {
  folder = mkdtempSync(join(root, 'archive-'));
});

async function queue(options) {
  const server = await startQueueServer(folder, options);
  const client = new Redis(server.url, { maxRetriesPerRequest: null }).on('error', () => {});
  onTestFinished(() => {
    client.disconnect();
    return server.kill();
  });
  const shared = ['--queue', server.url, ...tinyWriter];
  return {
    server,
    client,
    jobs: async () => (await client.keys('*')).filter((key) => /:[0-9a-f]{64}$/.test(key)),
    submitter: () => start(['batch', 'in', '--out', 'out', '--format', 'json', ...shared], folder),
    // Workers run in an empty folder, and are told of no file.
    worker: (...args) => start(['worker', '--lock', '2', ...shared, ...args], mkdtempSync(join(root, 'worker-'))),
  };
}

const finishedBy = (worker) => worker.stderr.match(/Finished job \w+/g) ?? [];

test('200 meetings give each result exactly once, though a worker is killed and the server restarts', async () => {
  writeFiles(folder, numbered(200, meeting));
  const { server, client, jobs, submitter, worker } = await queue({ persistent: true });
  const [doomed, survivor, batch] = [worker(), worker(), submitter()];
  await until(() => lines(batch.stdout).length >= 40 && finishedBy(doomed).length > 0);
  doomed.child.kill('SIGKILL');
  await until(() => lines(batch.stdout).length >= 80);
  await server.kill();
  await until(() => batch.stderr.includes('Lost the queue'));
  expect(lines(batch.stdout).length).toBeLessThan(200);
  await server.start();

  const { status, stdout, stderr } = await batch.ended;
  const names = Array.from({ length: 200 }, (_, at) => `${at}.txt.json`);
  expect([status, lines(stdout).sort()]).toEqual([0, names.map((name) => `out/${name}`).sort()]);
  expect(filesIn(join(folder, 'out'))).toEqual(names.toSorted());
  for (const [at, name] of names.entries()) {
    const { transcript, dropped } = parseMinutes(readFileSync(join(folder, 'out', name), 'utf8'));
    // The tiny model's nonsense is dropped, which shows that it ran.
    expect([transcript.utterances[0].text, dropped > 0]).toEqual([expect.stringContaining(`house ${at} `), true]);
  }
  expect(processesOf(doomed)).toEqual([]);
  expect(await jobs()).toEqual([]);
  const [log] = await client.keys('*:events');
  expect(JSON.stringify(await client.xrange(log, '-', '+'))).not.toMatch(/roof|decisions/);
  expect(stderr + survivor.stderr + doomed.stderr).not.toContain(PASSWORD);
});

test('jobs outlive a stopped submitter, whose next run collects them without a worker', async () => {
  writeFiles(folder, { ...numbered(3, greeting), 'in/ru.txt': 'Ана: Я отправлю заказ поставщику в пятницу утром.' });
  const { client, jobs, submitter, worker } = await queue();
  const first = submitter();
  await until(async () => (await jobs()).length === 4);
  first.child.kill('SIGKILL');
  expect((await first.ended).stderr).toContain('no worker yet');
  const only = worker();
  await until(() => finishedBy(only).length === 4);
  only.pressControlC();
  await only.ended;
  for (const job of await jobs()) expect(await client.hget(job, 'data')).not.toContain('utterances');

  const { status, stderr } = await submitter().ended;
  expect([status, stderr]).toEqual([2, expect.stringContaining('3 written, 0 already done, 1 failed')]);
  expect(await jobs()).toEqual([]);
});

test('a job is sent again to a server that forgot it, left by a worker with no model, and tried again after a crash', async () => {
  writeFiles(folder, numbered(1, meeting));
  const { server, jobs, submitter, worker } = await queue();
  const batch = submitter();
  await until(async () => (await jobs()).length === 1);
  await server.kill();
  await server.start();
  expect((await worker('--model', './missing/llama').ended).status).toBe(1);
  const unlucky = worker();
  process.kill(await modelsOf(unlucky), 'SIGKILL');
  expect(await batch.ended).toMatchObject({ status: 0, stdout: 'out/0.txt.json\n' });
  expect(unlucky.stderr).toContain('failed: The process that runs the models stopped');
});

test('a job keeps its lock while the models are busy, and a stopped worker hands it back', async () => {
  writeFiles(folder, numbered(1, meeting));
  const { server, client, jobs, submitter, worker } = await queue();
  const [busy, batch] = [worker('--lock', '1'), submitter()];
  // Frozen, the models' process is as deaf as in its longest step.
  process.kill(await modelsOf(busy), 'SIGSTOP');
  const [job] = await jobs();
  const expiries = new Set();
  await until(async () => expiries.add(await client.call('PEXPIRETIME', `${job}:lock`)).size > 3);
  busy.child.kill('SIGTERM');
  expect((await busy.ended).status).toBe(143);
  expect(processesOf(busy)).toEqual([]);
  expect(await client.llen(job.replace(/\w+$/, 'wait'))).toBe(1);
  expect(await client.hmget(job, 'ats', 'atm', 'stc')).toEqual(['1', null, null]);

  await server.kill();
  await until(() => batch.stderr.includes('Lost the queue'));
  batch.pressControlC();
  expect([(await batch.ended).status, filesIn(join(folder, 'out'))]).toEqual([130, []]);
});

test('a wrong password and a server that is not there are named, without the password', async () => {
  const { server } = await queue();
  const refused = await minuta(['worker', '--queue', server.url.replace(PASSWORD, `${PASSWORD}2`)]);
  await server.kill();
  const absent = await minuta(['worker', '--queue', server.url]);
  expect([refused, absent]).toMatchObject([
    { status: 1, stderr: expect.stringMatching(/^minuta: Cannot use the queue at 127.0.0.1:\d+: WRONGPASS.*\n$/) },
    { status: 1, stderr: expect.stringMatching(/^minuta: Cannot use the queue .*ECONNREFUSED.*\n$/) },
  ]);
  expect(refused.stderr + absent.stderr).not.toContain(PASSWORD);
});
