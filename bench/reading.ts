// Times `minuta read` from start to exit: on sample files, and on generated files on either side of the limits.
// CPU time is given beside the clock, because it changes less on a busy machine. Needs bash and a build.
// Usage: npx tsx bench/reading.ts [RUNS] [CLI]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../src/core/paths.ts';
import { cueClock } from '../src/render/time.ts';
import { median } from './speed/measure.ts';

const RUNS = Number(process.argv[2] ?? 5);
const CLI = process.argv[3] ?? packageFile('dist', 'cli.js');
const SAMPLES = ['zoom.vtt', 'teams.docx', 'otter.txt', 'fireflies.csv', 'deepgram.json'];

/** Twenty words. */
const SENTENCE = 'We moved the café order to Friday, so the depot will need two more vans before the end of March.';
const name = (at: number): string => ['Ana Ruiz', 'Bo Li', 'Zoë Park'][at % 3]!;
const repeat = (count: number, line: (at: number) => string): string[] =>
  Array.from({ length: count }, (_, at) => line(at));
const turns = (count: number, text: string): string => repeat(count, (at) => `${name(at)}: ${text}\n`).join('');
const cue = (at: number): string => `${cueClock(at, '.')} --> ${cueClock(at + 1, '.')}\n<v ${name(at)}>Yes.\n\n`;
const record = (at: number): string => JSON.stringify({ speaker: name(at), start: at, end: at + 1, text: 'Yes.' });

const GENERATED: Record<string, () => string | Buffer> = {
  'text, 499,980 words': () => turns(24_999, SENTENCE),
  'text, 500,020 words': () => turns(25_001, SENTENCE),
  'text, 60 MB': () => turns(550_000, SENTENCE),
  'text, 60 MB, Windows-1252': () => Buffer.from(turns(560_000, SENTENCE), 'latin1'),
  'text, 60 MB, UTF-16': () => Buffer.from(`\ufeff${turns(280_000, SENTENCE)}`, 'utf16le'),
  'text, 60 MB, capitals on one line': () => `${SENTENCE.toUpperCase()} `.repeat(610_000),
  'text, 70 MB': () => turns(650_000, SENTENCE),
  'text, 510,000 one-word turns': () => turns(510_000, 'Yes.'),
  'text, 600,000 one-word turns': () => turns(600_000, 'Yes.'),
  'WebVTT, 600,000 one-word cues': () => `WEBVTT\n\n${repeat(600_000, cue).join('')}`,
  'CSV, 600,000 one-word rows': () =>
    `Speaker,Start,Text\n${repeat(600_000, (at) => `${name(at)},${at},Yes.\n`).join('')}`,
  'JSON, 600,000 one-word records': () => `[${repeat(600_000, record).join(',')}]`,
};

const medianMs = (seconds: number[]): number => Math.round(1000 * median(seconds));

function time(...args: string[]): { outcome: string; 'clock, ms': number; 'CPU, ms': number } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null';
  const runs = Array.from({ length: RUNS }, () => {
    const options = { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } } as const;
    const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', process.execPath, ...args], options);
    const outcome = status === 0 ? 'done' : /over the limit of [\d,]+ \w+/.exec(stderr)?.[0];
    if (!outcome) throw new Error(stderr);
    const [clock = 0, user = 0, system = 0] = stderr.trim().split(/\s/).slice(-3).map(Number);
    return { outcome, clock, cpu: user + system };
  });
  return {
    outcome: runs[0]!.outcome,
    'clock, ms': medianMs(runs.map(({ clock }) => clock)),
    'CPU, ms': medianMs(runs.map(({ cpu }) => cpu)),
  };
}

const read = (path: string) => time(CLI, 'read', path, '--format', 'json');
const results: Record<string, ReturnType<typeof time>> = { 'node alone': time('-e', '0') };
for (const sample of SAMPLES) results[sample] = read(packageFile('test', 'fixtures', 'formats', sample));
const folder = mkdtempSync(join(tmpdir(), 'minuta-bench-'));
try {
  for (const [label, content] of Object.entries(GENERATED)) {
    writeFileSync(join(folder, 'meeting'), content());
    results[label] = read(join(folder, 'meeting'));
  }
} finally {
  rmSync(folder, { recursive: true });
}
console.table(results);
