// Times minuta and its peers in turn. docs/speed.md gives the method and the figures.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { positiveNumber, wholeNumber } from '../../src/cli/numbers.ts';
import { digestOfJson } from '../../src/core/digest.ts';
import { packageFile } from '../../src/core/paths.ts';
import { writerModel } from '../../src/models/hub/known.ts';
import { usableCores } from '../../src/nn/cores.ts';
import { type Run, timeOurs, timePeer, WORKS, type Work } from './contenders.ts';
import { inputsFor, writeMeeting } from './inputs.ts';
import { median } from './measure.ts';
import { setUp } from './peers.ts';
import { sharesOfTheCpu } from './shares.ts';

const flags = new Command('npm run bench --')
  .addOption(new Option('--only <works...>', 'time only these').choices(Object.keys(WORKS)))
  .option('--runs <count>', 'times to run each contender', wholeNumber, 3)
  .option('--threads <count>', 'for every contender', wholeNumber, usableCores())
  .option('--meeting <file>', 'a transcript, in place of speech from training/passages')
  .option('--hours <hours>', 'of that speech', positiveNumber, 1)
  .option('--passages <count>', 'for the writer', wholeNumber, 24)
  .option('--writer <name>', 'another Llama or SmolLM', writerModel)
  .option('--alone', 'leave out the peers')
  .option('--profile', "give each operator's share of our time, which slows it; leaves out the peers")
  .option('--resume', 'keep the runs of the last command with these inputs')
  .option('--json', 'print an array of { work, peer, speedup, target }')
  .parse()
  .opts<{
    only?: Work[];
    runs: number;
    threads: number;
    meeting?: string;
    hours: number;
    passages: number;
    writer: string;
    alone?: boolean;
    profile?: boolean;
    resume?: boolean;
    json?: boolean;
  }>();

const folder = packageFile('runs', 'bench');
mkdirSync(folder, { recursive: true });
const meeting = resolve(flags.meeting ?? join(folder, 'meeting.txt'));
if (!flags.meeting) await writeMeeting(meeting, flags.hours);
const inputs = await inputsFor(meeting, flags);
const log = join(folder, `${digestOfJson([inputs, flags.profile]).slice(0, 12)}.json`);
const runs: Record<string, Run[]> = flags.resume && existsSync(log) ? JSON.parse(readFileSync(log, 'utf8')) : {};
const isAlone = flags.alone || flags.profile;
const rows = [];
const remarks = [`${cpus()[0]?.model}, ${flags.threads} threads, median of ${flags.runs}.`];

for (const work of flags.only ?? (Object.keys(WORKS) as Work[])) {
  const peers = isAlone ? [] : WORKS[work].peers.map((row) => ({ ...row, command: setUp(row.peer, inputs, folder) }));
  const runsOf = (name: string): Run[] => runs[`${work}, ${name}`] ?? [];
  const turn = async (name: string, round: number, time: () => Promise<Run>): Promise<void> => {
    if (runsOf(name).length > round) return;
    const run = await time();
    console.error(`${work}, ${name}: ${run.seconds.toFixed(2)} s`);
    runs[`${work}, ${name}`] = [...runsOf(name), run];
    writeFileSync(log, JSON.stringify(runs));
  };
  for (let round = 0; round < flags.runs; round++) {
    await turn('minuta', round, () => timeOurs(work, inputs, folder, flags.profile));
    const { written = 0 } = runsOf('minuta')[round]!;
    const matched = { ...inputs, minutes: { ...inputs.minutes, written } };
    for (const { peer, command } of peers) await turn(peer, round, () => timePeer(work, matched, folder, command));
  }

  const middle = (name: string, figure: 'seconds' | 'gibibytes' | 'writingSeconds'): number =>
    Number(median(runsOf(name).map((run) => run[figure]!)).toFixed(2));
  const ours = {
    work: WORKS[work].title(inputs),
    seconds: middle('minuta', 'seconds'),
    GiB: middle('minuta', 'gibibytes'),
  };
  if (isAlone) rows.push(ours);
  for (const { peer, target } of peers) {
    const [peerSeconds, peerGiB] = [middle(peer, 'seconds'), middle(peer, 'gibibytes')];
    rows.push({
      ...ours,
      peer,
      peerSeconds,
      peerGiB,
      speedup: Number((peerSeconds / ours.seconds).toFixed(2)),
      target,
    });
  }
  remarks.push(...runsOf('minuta').at(-1)!.remarks);
  if (work === 'writer') {
    const writing = middle('minuta', 'writingSeconds');
    remarks.push(...(await sharesOfTheCpu(inputs, ours.seconds - writing, writing)));
  }
}

if (flags.json) console.log(JSON.stringify(rows, null, 2));
else console.table(rows);
console.error(remarks.join('\n'));
