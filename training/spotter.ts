// Trains adapters/spotter.json, and prints its average precision on the validation passages.
// Usage: npx tsx training/spotter.ts
import { readFile, writeFile } from 'node:fs/promises';
import { packageFile } from '../src/core/paths.ts';
import { isReal, loadPassages, type Passage, transcriptOf } from '../src/eval/passages.ts';
import { indexMeeting, type Sentence } from '../src/evidence/meeting.ts';
import { spotterFeatures } from '../src/evidence/spotter.ts';
import { adamW } from '../src/train/optimizer.ts';

type Example = { features: Map<string, number>; isTask: boolean; source: string; weight: number };
/** The sentences of a passage that take on work, and those on which minute-takers would differ. */
type Marks = { id: string; tasks: string[]; borderline: string[] };

const WEIGHT = { task: 3, borderline: 0.5, invented: 0.5, contrast: 3 };
/** Of the Gaussian prior on each weight. */
const VARIANCE = 3;
/** A phrase must occur in this many meetings, which keeps most names and products out. */
const LEAST_SOURCES = 3;
const STEPS = 150;
const SMALLEST_WEIGHT = 0.1;

const marksFile = await readFile(packageFile('training', 'passages', 'tasks.jsonl'), 'utf8');
const marks = new Map(
  marksFile
    .trim()
    .split('\n')
    .map((line): Marks => JSON.parse(line))
    .map((marked) => [marked.id, marked]),
);

function sentencesOf(passage: Passage): (Sentence & Pick<Example, 'features'>)[] {
  const meeting = indexMeeting(transcriptOf(passage), 'en');
  return meeting.lines.flatMap(({ sentences }) =>
    sentences.map((sentence) => ({ ...sentence, features: spotterFeatures(meeting, sentence) })),
  );
}

function markedExamples(passage: Passage): Example[] {
  if (!marks.has(passage.id)) return [];
  const { tasks, borderline } = marks.get(passage.id)!;
  const sentences = sentencesOf(passage);
  const lost = [...tasks, ...borderline].find((marked) => !sentences.some(({ text }) => text === marked));
  if (lost) throw new Error(`${passage.id} has no sentence "${lost}"`);
  return sentences.map(({ features, text }) => ({
    features,
    isTask: tasks.includes(text) || borderline.includes(text),
    source: passage.source,
    weight: tasks.includes(text) ? WEIGHT.task : borderline.includes(text) ? WEIGHT.borderline : 1,
  }));
}

/** Only the lines of an action's proof are known here, so its sentence is the one of them that scores highest. */
function inventedExamples(passage: Passage, score: Scorer): Example[] {
  const sentences = sentencesOf(passage);
  const proofs = passage.items
    .filter(({ kind }) => kind === 'action')
    .map(({ lines }) => sentences.filter(({ line }) => lines.includes(line)).sort((a, b) => score(b) - score(a)));
  return sentences.flatMap((sentence) => {
    const isTask = proofs.some(([best]) => best === sentence);
    if (!isTask && proofs.flat().includes(sentence)) return [];
    return {
      features: sentence.features,
      isTask,
      source: passage.id,
      weight: WEIGHT.invented * (isTask ? WEIGHT.task : 1),
    };
  });
}

/** Lines that start with + take on a task, and those with - only sound as if they did. */
async function contrasts(): Promise<Example[]> {
  const lines = (await readFile(packageFile('training', 'contrasts.txt'), 'utf8')).match(/^[+-] .*/gm) ?? [];
  return lines.flatMap((line) => {
    const utterances = [{ speaker: null, start: null, end: null, text: line.slice(2) }];
    const meeting = indexMeeting({ title: null, date: null, utterances }, 'en');
    const features = spotterFeatures(meeting, meeting.lines[0]!.sentences[0]!);
    return { features, isTask: line.startsWith('+'), source: line, weight: WEIGHT.contrast };
  });
}

function vocabularyOf(examples: Example[]): string[] {
  const sources = new Map<string, Set<string>>();
  for (const { features, source } of examples)
    for (const name of features.keys()) sources.set(name, (sources.get(name) ?? new Set()).add(source));
  return [...sources].flatMap(([name, { size }]) => (size >= LEAST_SOURCES ? name : [])).sort();
}

/** Logistic regression with a Gaussian prior on each weight. The bias is the last parameter, and has none. */
function fit(examples: Example[], vocabulary: string[]): Float32Array {
  const column = new Map(vocabulary.map((name, at) => [name, at]));
  const rows = examples.map(({ features, isTask, weight }) => {
    const known = [...features].filter(([name]) => column.has(name));
    return {
      columns: Int32Array.from([...known.map(([name]) => column.get(name)!), vocabulary.length]),
      values: Float32Array.from([...known.map(([, value]) => value), 1]),
      label: Number(isTask),
      weight: weight * VARIANCE,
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

type Scorer = (example: Pick<Example, 'features'>) => number;

function trained(examples: Example[]): { bias: number; weights: Map<string, number>; score: Scorer } {
  const vocabulary = vocabularyOf(examples);
  const fitted = [...fit(examples, vocabulary)].map((value) => Number(value.toFixed(2)));
  const weights = new Map(
    vocabulary
      .map((name, at) => [name, fitted[at]!] as const)
      .filter(([, weight]) => Math.abs(weight) >= SMALLEST_WEIGHT),
  );
  const score: Scorer = ({ features }) =>
    [...features].reduce((sum, [name, value]) => sum + value * (weights.get(name) ?? 0), 0);
  return { bias: fitted.at(-1)!, weights, score };
}

function averagePrecision(examples: Example[], score: Scorer): number {
  const ranked = examples.map((example) => ({ ...example, odds: score(example) })).sort((a, b) => b.odds - a.odds);
  const places = ranked.flatMap(({ isTask }, at) => (isTask ? at + 1 : []));
  return places.reduce((sum, place, found) => sum + (found + 1) / place, 0) / places.length;
}

const passages = (name: string): Promise<Passage[]> => loadPassages(packageFile('training', 'passages', name));
const training = await passages('train.jsonl');
const marked = [...training.flatMap(markedExamples), ...(await contrasts())];
const first = trained(marked);
const invented = training
  .filter((passage) => !isReal(passage))
  .flatMap((passage) => inventedExamples(passage, first.score));
const { bias, weights, score } = trained([...marked, ...invented]);
const clear = (await passages('val.jsonl'))
  .flatMap(markedExamples)
  .filter(({ weight }) => weight !== WEIGHT.borderline);
console.log(`${weights.size} weights; average precision ${averagePrecision(clear, score).toFixed(3)}`);
await writeFile(
  packageFile('adapters', 'spotter.json'),
  `${JSON.stringify({ bias, weights: Object.fromEntries(weights) })}\n`,
);
