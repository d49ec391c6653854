// Time and peak memory of retracing plus bucketing, against BART reading the whole meeting (Tan et al., 2023, 4.4).
//   npx tsx bench/efficiency.ts --data FOLDER_OF_TRANSCRIPTS
// Writes OUT.json after each point, and OUT.svg. Run again, it measures only the points that are missing.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { cpus, freemem } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { z } from 'zod';
import { writeAtomically } from '../src/core/files.ts';
import { METHODS, type Method, type Point, plot, pointSchema } from './efficiency-plot.ts';

const { values } = parseArgs({
  options: {
    data: { type: 'string' },
    model: { type: 'string', default: 'facebook/bart-large-cnn' },
    reconstructor: { type: 'string', default: 'adapters/reconstructor' },
    views: { type: 'string', default: '2' },
    lengths: { type: 'string', default: '2000,4000,6000,8000,12000,16000,20000' },
    // In GiB. Past it a point is stopped, before the system picks some other process to kill.
    memory: { type: 'string', default: ((0.8 * freemem()) / 2 ** 30).toFixed(1) },
    out: { type: 'string', default: 'bench/results/efficiency' },
  },
});
const { data, model, reconstructor, views, out } = values;
if (!data) throw new Error('Give --data, a folder of transcripts.');
const limit = z.coerce.number().positive().parse(values.memory);
const lengths = z.array(z.coerce.number().int().positive()).parse(values.lengths.split(','));

async function measure(method: Method, tokens: number): Promise<Point> {
  const script = join(import.meta.dirname, 'efficiency-point.ts');
  const child = spawn(process.execPath, [
    ...process.execArgv,
    script,
    method,
    `${tokens}`,
    data!,
    model,
    reconstructor,
    views,
  ]);
  const watch = setInterval(() => {
    execFile('ps', ['-o', 'rss=', '-p', `${child.pid}`], (_, kibibytes) => {
      if (Number(kibibytes) / 2 ** 20 > limit) child.kill('SIGKILL');
    });
  }, 100);
  const [output, errors, [status, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  clearInterval(watch);
  if (status === 0) return pointSchema.parse({ method, tokens, ...JSON.parse(output) });
  if (signal === 'SIGKILL' || /bad_alloc|failed to allocate|allocation failed|out of memory/i.test(errors)) {
    return { method, tokens, outOfMemory: true, gibibytes: limit };
  }
  throw new Error(`${method} at ${tokens} tokens failed:\n${errors}`);
}

const setUp = { model, reconstructor, views: Number(views), processor: cpus()[0]?.model ?? '' };
const saved = existsSync(`${out}.json`)
  ? z
      .object({ setUp: z.unknown(), points: z.array(pointSchema) })
      .parse(JSON.parse(await readFile(`${out}.json`, 'utf8')))
  : { setUp, points: [] };
if (!isDeepStrictEqual(saved.setUp, setUp)) throw new Error(`${out}.json is of another set-up. Give another --out.`);

await mkdir(dirname(out), { recursive: true });
for (const tokens of lengths) {
  for (const method of METHODS) {
    if (saved.points.some((point) => point.method === method && point.tokens === tokens)) continue;
    saved.points.push(await measure(method, tokens));
    console.log(JSON.stringify(saved.points.at(-1)));
    await writeAtomically(`${out}.json`, `${JSON.stringify(saved, null, 2)}\n`);
  }
}
await writeAtomically(`${out}.svg`, plot(saved.points));
