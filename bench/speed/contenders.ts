import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../src/core/paths.ts';
import type { Minutes } from '../../src/core/types.ts';
import { writerModel } from '../../src/models/hub/known.ts';
import { type Inputs, open } from './inputs.ts';
import { measure, type Timing } from './measure.ts';
import type { Peer } from './peers.ts';

export type Work = 'bart' | 'writer' | 'retrace' | 'lora' | 'minutes';

/** `target` is how many times as fast as the peer minuta aims to be. */
export const WORKS: Record<Work, { title(inputs: Inputs): string; peers: { peer: Peer; target: number }[] }> = {
  bart: {
    title: () => 'BART-large-CNN, 1,024 in, 128 out, 4 beams',
    peers: [
      { peer: 'CTranslate2 int8', target: 1 },
      { peer: 'transformers fp32', target: 3 },
    ],
  },
  writer: {
    title: ({ writer }) => `The writer, ${writer.prompts.length} passages of 512, 96 out`,
    peers: [
      { peer: 'llama.cpp Q4_0', target: 2 },
      { peer: 'transformers fp32', target: 3 },
    ],
  },
  retrace: {
    title: ({ retrace }) => `Retracing ${retrace.windows.length} windows`,
    peers: [{ peer: 'torch fp32', target: 2 }],
  },
  lora: { title: () => 'One LoRA step, 512 in, 96 out', peers: [{ peer: 'torch with peft fp32', target: 1.3 }] },
  minutes: {
    title: ({ minutes }) => `Minutes of ${minutes.prompts[0]!.length} tokens, whole process`,
    peers: [{ peer: 'llama.cpp Q4_0', target: 3 }],
  },
};

/** `written` is the number of tokens in the minutes. */
export type Run = Timing & { gibibytes: number; written?: number; remarks: string[] };

const OPERATORS_SHOWN = 6;

export async function timeOurs(work: Work, inputs: Inputs, folder: string, profile = false): Promise<Run> {
  if (work === 'minutes') return timeMinutes(inputs, folder);
  const command = [process.execPath, '--import', 'tsx', packageFile('bench', 'speed', 'ours.ts')];
  const run = await timePeer(work, inputs, folder, command, profile ? ['--profile'] : []);
  const shares = Object.entries(run.operators ?? {})
    .slice(0, OPERATORS_SHOWN)
    .map(([name, share]) => `${name} ${(100 * share).toFixed(0)}%`);
  return { ...run, remarks: profile ? [`${work}: ${shares.join(', ')}.`] : [] };
}

/** Loading counts only for minutes, which are timed from start to exit. */
export async function timePeer(
  work: Work,
  inputs: Inputs,
  folder: string,
  command: string[],
  more: string[] = [],
): Promise<Run> {
  const file = join(folder, 'inputs.json');
  writeFileSync(file, JSON.stringify(inputs));
  const { output, seconds, gibibytes } = await measure([...command, work, file, ...more]);
  const timing: Timing = work === 'minutes' ? { seconds } : JSON.parse(output.trim().split('\n').at(-1)!);
  return { ...timing, gibibytes, remarks: [] };
}

async function timeMinutes({ minutes, writer, threads }: Inputs, folder: string): Promise<Run> {
  const model = writer.name === writerModel ? [] : ['--model', writer.name];
  const options = ['--format', 'json', '--threads', String(threads), ...model];
  const command = [process.execPath, packageFile('dist', 'cli.js'), minutes.path, ...options];
  const { output, seconds, gibibytes, stages } = await measure(command);
  writeFileSync(join(folder, 'minutes.json'), output);
  const { summary, decisions, actions, problems, topics }: Minutes = JSON.parse(output);
  const items = [summary, decisions, actions, problems, ...topics.map(({ notes }) => notes)].flat();
  const text = [...topics.map(({ title }) => title), ...new Set(items.map(({ text }) => text))].join('\n');
  const written = (await open(writer.name)).tokenizer.encode(text).length;
  const timeline = Object.entries(stages).map(([stage, at]) => `${at.toFixed(2)} s ${stage}`);
  return { seconds, gibibytes, written, remarks: [`Minutes of ${written} tokens: ${timeline.join('; ')}.`] };
}
