import { existsSync } from 'node:fs';
import { cp, mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { digestOfJson } from '../core/digest.ts';
import { InputError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import { packageFile } from '../core/paths.ts';
import { areaUnderCurve } from '../eval/area.ts';
import { type JudgedDraft, loadDrafts } from '../eval/drafts.ts';
import { loadAdapter } from '../models/adapter.ts';
import { encodeSafetensors, type Floats, readSafetensors } from '../models/safetensors.ts';
import { LocalWriter } from '../writers/local.ts';
import { featuresOf, RATED_KINDS, type Rater, ratingOf, saveRater } from '../writers/rater.ts';
import { fitRater, type Row } from './ridge.ts';
import type { TrainOptions } from './train.ts';

const SAVE_EVERY = 48;
const LORA_OPTIONS = ['steps', 'batch', 'accumulate', 'learningRate', 'rank', 'validateEvery', 'seed'] as const;

type Seen = Row & Pick<JudgedDraft, 'verdict'>;

/** Fits a rater to a writer's adapter, and puts both in `out`. Returns how many drafts it learnt from, and its scores. */
export async function trainRater(options: TrainOptions): Promise<Record<string, number>> {
  const { data, out, adapter = packageFile('adapters', 'writer'), command } = options;
  if (LORA_OPTIONS.some((key) => options[key] !== undefined))
    throw new InputError('The rater is fitted in one step, and takes no --steps, --rank or the like.');
  const { fingerprint } = loadAdapter(adapter);
  const [training, held] = [await loadDrafts(data, options, 'train'), await loadDrafts(data, options, 'val')];
  if (training.length === 0) throw new InputError(`${data} has no judged drafts of its training passages.`);
  await mkdir(out, { recursive: true });
  const featuresOfDraft = await dictate([...training, ...held], fingerprint, { ...options, adapter });
  const seen = (draft: JudgedDraft): Seen => ({ ...draft, features: featuresOfDraft(draft), target: targetOf(draft) });

  const rater = fitRater(training.map(seen));
  const scores = { drafts: training.length, ...areasOf(rater, held.map(seen)) };
  if (resolve(out) !== resolve(adapter))
    await cp(adapter, out, { recursive: true, filter: (path) => !/(?:checkpoint|states)\.safetensors$/.test(path) });
  await saveRater(out, rater, fingerprint, { command, scores });
  return scores;
}

const targetOf = ({ verdict, worth }: JudgedDraft): number => (verdict === 'ok' ? worth / 2 : 0);

/** Makes the writer write each draft, and gives their features. These are saved as they come, so a run resumes. */
async function dictate(
  drafts: readonly JudgedDraft[],
  fingerprint: string,
  { out, precision = 'int8', ...options }: TrainOptions,
): Promise<(draft: JudgedDraft) => Float32Array> {
  const path = join(out, 'states.safetensors');
  const saved = existsSync(path) ? readSafetensors(path).values : new Map<string, Floats>();
  const keyOf = ({ excerpt }: JudgedDraft): string => digestOfJson([fingerprint, excerpt]);
  const missing = drafts.filter((draft) => !saved.has(keyOf(draft)));
  let writer: LocalWriter | undefined;
  while (missing.length > 0) {
    writer ??= await LocalWriter.load({ ...options, precision });
    options.onProgress?.({ stage: 'Dictating the drafts', done: drafts.length - missing.length, total: drafts.length });
    const group = missing.splice(0, SAVE_EVERY);
    const onStates = (states: readonly Float32Array[], at: number): void => {
      const data = featuresOf(states);
      saved.set(keyOf(group[at]!), { data, dims: [data.length] });
    };
    const excerpts = group.map(({ excerpt }) => excerpt);
    await writer.draft(excerpts, 'en', { signal: options.signal, onStates });
    await writeAtomically(path, encodeSafetensors(saved, 'F32'));
  }
  return (draft) => saved.get(keyOf(draft))!.data;
}

/** For each kind, how well the rater tells the true drafts from the rest, and those that good minutes would list. */
function areasOf(rater: Rater, rows: readonly Seen[]): Record<string, number> {
  const tests = { True: ({ verdict }: Seen) => verdict === 'ok', Good: ({ target }: Seen) => target === 1 };
  const areas = RATED_KINDS.flatMap((kind) =>
    Object.entries(tests).map(([name, passes]): [string, number] => {
      const ratings = (wanted: boolean): number[] =>
        rows
          .filter((row) => row.kind === kind && passes(row) === wanted)
          .map((row) => ratingOf(rater, kind, row.features));
      return [kind + name, Number(areaUnderCurve(ratings(true), ratings(false)).toFixed(2))];
    }),
  );
  return Object.fromEntries(areas.filter(([, area]) => !Number.isNaN(area)));
}
