// What `minuta batch` and its queue cost for each meeting, apart from the models.
// npx tsx bench/queue.ts [MEETINGS], with valkey-server or redis-server on the PATH.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '../src/batch/connection.ts';
import type { Runner } from '../src/batch/job.ts';
import { workOnQueue } from '../src/batch/queue-worker.ts';
import { BatchRun } from '../src/batch/run.ts';
import { QueueRunner } from '../src/batch/submitter.ts';
import { minutesSettings } from '../src/minutes/options.ts';
import { readTranscript } from '../src/transcript/read.ts';
import { startQueueServer } from '../test/queue-server.ts';

const WORDS_IN_AN_HOUR = 9000;
const count = Number(process.argv[2] ?? 500);
const folder = mkdtempSync(join(tmpdir(), 'minuta-'));
const ending = new AbortController();
const { signal } = ending;
const ignore = (): void => {};

/** Stands in for the models, which would hide the cost that is being measured. */
const instant: Runner = {
  capacity: 1,
  run: async (_id, { transcript }) => {
    const sections = { summary: [], decisions: [], actions: [], problems: [], topics: [] };
    return { version: 1, ...sections, dropped: 0, warnings: [], transcript };
  },
  forget: async () => {},
  close: async () => {},
};

const { transcript } = await readTranscript('examples/library-move.txt');
const speech = transcript.utterances.map(({ speaker, text }) => `${speaker}: ${text}\n`).join('');
const hour = speech.repeat(Math.ceil(WORDS_IN_AN_HOUR / speech.split(/\s/).length));
const names = Array.from({ length: count }, (_, at) => `${at}.txt`);
mkdirSync(join(folder, 'in'));
for (const name of names) writeFileSync(join(folder, 'in', name), hour);

async function time(label: string, out: string, runner: Runner): Promise<void> {
  const paths = { folder: join(folder, 'in'), out: join(folder, out) };
  const run = new BatchRun(
    { ...paths, formats: ['md'], force: false, read: {}, render: {}, settings: minutesSettings({}), engine: '' },
    runner,
    { signal, onProgress: ignore, onWritten: ignore, onFailure: ({ message }) => console.error(message) },
  );
  const start = performance.now();
  await run.run([names]);
  console.log(`${label}: ${((performance.now() - start) / count).toFixed(1)} ms a meeting`);
}

const server = await startQueueServer(folder, { persistent: true });
const [submitting, working] = [await connect(server.url, signal, ignore), await connect(server.url, signal, ignore)];
const worker = workOnQueue(working, 'bench', instant, { lockSeconds: 30, signal, onProgress: ignore, notify: ignore });
try {
  await time('Without a queue', 'local', instant);
  await time('Through a queue', 'queued', new QueueRunner(submitting, 'bench', 500));
  await time('Already done', 'local', instant);
  console.log(`A waiting job: ${Math.round(JSON.stringify(await readTranscript({ text: hour })).length / 1000)} kB`);
} finally {
  ending.abort();
  await worker;
  for (const { client } of [submitting, working]) client.disconnect();
  await server.kill();
  rmSync(folder, { recursive: true });
}
