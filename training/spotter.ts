// Trains adapters/spotter.json, and prints its average precision on the validation passages.
// Usage: npx tsx training/spotter.ts
import { readFile, writeFile } from 'node:fs/promises';
import { packageFile } from '../src/core/paths.ts';
import { isReal, loadPassages, type Passage, transcriptOf } from '../src/eval/passages.ts';
import { indexMeeting } from '../src/evidence/meeting.ts';
import { spotterFeatures } from '../src/evidence/spotter.ts';
import { adamW } from '../src/train/optimizer.ts';

/** `tasks` names the labelled actions that the sentence's line helps to prove. */
type Example = { features: Map<string, number>; tasks: string[]; source: string; line: string; weight: number };

const WEIGHT = { task: 3, invented: 0.5, contrast: 1 };
/** A phrase must occur in this many meetings, which keeps most names and products out. */
const LEAST_SOURCES = 3;
const STEPS = 150;
const SMALLEST_WEIGHT = 0.05;

function examplesOf(passage: Passage): Example[] {
  const meeting = indexMeeting(transcriptOf(passage), 'en');
  const actions = passage.items.filter(({ kind }) => kind === 'action');
  return meeting.lines.flatMap(({ sentences }, line) =>
    sentences.map((sentence) => ({
      features: spotterFeatures(meeting, sentence),
      tasks: actions.flatMap(({ lines }, at) => (lines.includes(line) ? `${passage.id} ${at}` : [])),
      source: isReal(passage) ? passage.source : passage.id,
      line: `${passage.id} ${line}`,
      weight: isReal(passage) ? 1 : WEIGHT.invented,
    })),
  );
}

/** Lines that start with + take on a task, and those with - only sound as if they did. */
async function contrasts(): Promise<Example[]> {
  const lines = (await readFile(packageFile('training', 'contrasts.txt'), 'utf8')).match(/^[+-] .*/gm) ?? [];
  return lines.flatMap((line) => {
    const utterances = [{ speaker: null, start: null, end: null, text: line.slice(2) }];
    const meeting = indexMeeting({ title: null, date: null, utterances }, 'en');
    const features = spotterFeatures(meeting, meeting.lines[0]!.sentences[0]!);
    return {
      features,
      tasks: line.startsWith('+') ? [line] : [],
      source: line,
      line,
      weight: line.startsWith('+') ? WEIGHT.contrast : WEIGHT.task * WEIGHT.contrast,
    };
  });
}

function vocabularyOf(examples: Example[]): string[] {
  const sources = new Map<string, Set<string>>();
  for (const { features, source } of examples)
    for (const name of features.keys()) sources.set(name, (sources.get(name) ?? new Set()).add(source));
  return [...sources].flatMap(([name, { size }]) => (size >= LEAST_SOURCES ? name : [])).sort();
}

/** Logistic regression with a unit Gaussian prior on each weight. The bias is the last parameter, and has none. */
function fit(examples: Example[], vocabulary: string[]): Float32Array {
  const column = new Map(vocabulary.map((name, at) => [name, at]));
  const rows = examples.map(({ features, tasks, weight }) => {
    const known = [...features].filter(([name]) => column.has(name));
    return {
      columns: Int32Array.from([...known.map(([name]) => column.get(name)!), vocabulary.length]),
      values: Float32Array.from([...known.map(([, value]) => value), 1]),
      label: Math.min(tasks.length, 1),
      weight: weight * (tasks.length > 0 ? WEIGHT.task : 1),
    };
  });
  const arrays = (data = new Float32Array(vocabulary.length + 1)) => new Map([['weights', { data }]]);
  const weights = new Float32Array(vocabulary.length + 1);
  const moments = { first: arrays(), second: arrays() };
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.with(vocabulary.length, 0);
    for (const { columns, values, label, weight } of rows) {
      let odds = 0;
      for (let at = 0; at < columns.length; at++) odds += values[at]! * weights[columns[at]!]!;
      const error = weight * (1 / (1 + Math.exp(-odds)) - label);
      for (let at = 0; at < columns.length; at++) gradient[columns[at]!]! += error * values[at]!;
    }
    adamW(arrays(weights), arrays(gradient), moments, step, { learningRate: 0.2 * (1 - step / STEPS), weightDecay: 0 });
  }
  return weights;
}

/** A task scores as its best sentence does, and so does a line that proves no task. */
function averagePrecision(examples: Example[], score: (example: Example) => number): number {
  const best = new Map<string, { score: number; isTask: boolean }>();
  for (const example of examples) {
    const isTask = example.tasks.length > 0;
    for (const key of isTask ? example.tasks.map((task) => `task ${task}`) : [example.line])
      best.set(key, { isTask, score: Math.max(score(example), best.get(key)?.score ?? -Infinity) });
  }
  const ranked = [...best.values()].sort((a, b) => b.score - a.score);
  const places = ranked.flatMap(({ isTask }, at) => (isTask ? at + 1 : []));
  return places.reduce((sum, place, found) => sum + (found + 1) / place, 0) / places.length;
}

const passages = (name: string): Promise<Passage[]> => loadPassages(packageFile('training', 'passages', name));
const training = [...(await passages('train.jsonl')).flatMap(examplesOf), ...(await contrasts())];
const vocabulary = vocabularyOf(training);
const fitted = fit(training, vocabulary);
const rounded = (value: number): number => Number(value.toFixed(2));
const weights = new Map(
  vocabulary
    .map((name, at) => [name, rounded(fitted[at]!)] as const)
    .filter(([, weight]) => Math.abs(weight) >= SMALLEST_WEIGHT),
);
const validation = (await passages('val.jsonl')).filter(isReal).flatMap(examplesOf);
const score = ({ features }: Example): number =>
  [...features].reduce((sum, [name, value]) => sum + value * (weights.get(name) ?? 0), 0);
console.log(`${weights.size} weights; average precision ${averagePrecision(validation, score).toFixed(3)}`);
await writeFile(
  packageFile('adapters', 'spotter.json'),
  `${JSON.stringify({ bias: rounded(fitted.at(-1)!), weights: Object.fromEntries(weights) })}\n`,
);
