import type { Scorer } from '../condense/scorers.ts';
import { InputError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import { analyse, type Study } from '../eval/analysis.ts';
import {
  type AnswerOptions,
  answerCases,
  plainBart,
  queryUtteranceAttention,
  textRankExtract,
} from '../eval/answers.ts';
import { loadActs, loadQmsum, type MeetingCorpus, type SpeechKind } from '../eval/corpora.ts';
import { defaultMethod } from '../eval/default-method.ts';
import { evaluateEvidence } from '../eval/evidence.ts';
import { loadQuestionFolder, loadSummaryFolder } from '../eval/folders.ts';
import { type Case, predictAll, readPredictions, type System, sampleOf } from '../eval/predictions.ts';
import { type Rival, reportOn, reportOnLines } from '../eval/report.ts';
import { controls, reconstructBeforeSummarize, summaryCases } from '../eval/summaries.ts';
import { localModels } from '../minutes/models.ts';
import { type EngineOptions, type MinutesOptions, minutesSettings } from '../minutes/options.ts';
import type { PaperSummaryOptions } from '../minutes/paper.ts';
import type { Fit, Generation } from '../models/adapter.ts';
import type { Damage } from '../writers/bart-summary.ts';
import { showProgress } from './progress.ts';

type Flags = EngineOptions & Partial<Generation> & { data: string; split: string; count?: number };
type FileFlags = { out?: string; score?: string; against?: string[] };
type VariantFlags = { fit?: Fit; scorer?: Scorer; damage?: Damage['kind']; damageShare: number };

type Plain = Pick<PaperSummaryOptions, 'plain'>;

export type AnswerFlags = Flags &
  FileFlags &
  Omit<AnswerOptions, 'limits'> & { method: 'paper' | 'passages' | 'textrank' | 'truncated' | 'sbert' };
export type SummaryFlags = Flags & FileFlags & MinutesOptions & VariantFlags & Plain & { speech?: SpeechKind };
export type AnalysisFlags = Flags & MinutesOptions & Plain & { out: string; only?: Study[] };

const print = (report: object): void => console.log(JSON.stringify(report));

export async function scoreAnswers(corpus: 'qmsum' | 'folder', flags: AnswerFlags): Promise<void> {
  const { data, method, beta, chunks, queryRelevance } = flags;
  refuseUnlessPaper(method, { beta, chunks, 'query-relevance': queryRelevance });
  const meetings = await (corpus === 'qmsum' ? loadQmsum(data, flags.split) : loadQuestionFolder(data));
  const cases = sampleOf(answerCases(meetings), flags.count);
  const options = { beta, chunks, queryRelevance, limits: limitsOf(flags) };
  const models = localModels(flags);
  const { predictions, rivals } = await predictionsOf(cases, flags, async (task) => {
    if (method === 'paper') return queryUtteranceAttention(models, options, task);
    if (method === 'passages') return defaultMethod(models, flags, minutesSettings({}));
    return method === 'textrank' ? textRankExtract() : plainBart(method, models, options, task);
  });
  print(reportOn(cases, predictions, rivals));
}

export async function scoreSummaries(corpus: MeetingCorpus | 'folder', flags: SummaryFlags): Promise<void> {
  const { data, method, speech, fit, scorer, damage, damageShare } = flags;
  refuseUnlessPaper(method, { fit, scorer, damage });
  const meetings = await (corpus === 'folder' ? loadSummaryFolder(data) : loadActs(data, corpus, flags.split, speech));
  const cases = sampleOf(summaryCases(meetings), flags.count);
  const options = { ...summaryOptions(flags), fit, scorer, damage: damage && { kind: damage, share: damageShare } };
  const models = localModels(flags);
  const { predictions, rivals } = await predictionsOf(cases, flags, async (task) => {
    const system =
      method === 'paper'
        ? await reconstructBeforeSummarize(models, options, task)
        : defaultMethod(models, flags, minutesSettings(flags));
    // Predictions from the two kinds of speech have the same meetings, and must not share a file.
    return speech === 'recognised' ? { ...system, identity: [system.identity, speech] } : system;
  });
  const blind = corpus === 'folder' ? {} : controls(corpus, cases, predictions, await loadActs(data, corpus, 'train'));
  print(reportOn(cases, predictions, { ...blind, ...rivals }));
}

export async function runAnalysis(flags: AnalysisFlags): Promise<void> {
  const cases = sampleOf(summaryCases(await loadActs(flags.data, 'ami', flags.split)), flags.count);
  const { onProgress, stop } = showProgress();
  const where = { folder: flags.out, only: flags.only, onProgress };
  try {
    for await (const report of analyse(cases, localModels(flags), summaryOptions(flags), where)) {
      stop();
      print(report);
    }
  } finally {
    stop();
  }
}

export async function scoreEvidence({ data, split }: Pick<Flags, 'data' | 'split'>): Promise<void> {
  print(await evaluateEvidence(data, split));
}

export async function scoreLines(predictions: string, references: string): Promise<void> {
  print(await reportOnLines(predictions, references));
}

/** The rivals are read first, so that a wrong name is refused before hours of writing and not after. */
async function predictionsOf(
  cases: readonly Case[],
  { out, score, against = [] }: FileFlags,
  system: (task: Task) => Promise<System>,
): Promise<{ predictions: string[]; rivals: Record<string, Rival> }> {
  if (cases.length === 0) throw new InputError('The data holds nothing to score.');
  const rivals: Record<string, Rival> = {};
  for (const file of against) rivals[file] = await readPredictions(cases, file);
  if (score !== undefined) return { predictions: await readPredictions(cases, score), rivals };
  if (out === undefined)
    throw new InputError('Give --out, a file for the predictions, or --score, a file that holds them.');
  const { onProgress, stop } = showProgress();
  try {
    return { predictions: await predictAll(cases, await system({ onProgress }), out, { onProgress }), rivals };
  } finally {
    stop();
  }
}

function summaryOptions(flags: Flags & MinutesOptions & Plain): PaperSummaryOptions {
  return { ...minutesSettings(flags), limits: limitsOf(flags), plain: flags.plain };
}

function limitsOf({ beams, minLength, maxLength, lengthPenalty }: Flags): Partial<Generation> {
  return Object.fromEntries(
    Object.entries({ beams, minLength, maxLength, lengthPenalty }).filter(([, value]) => value),
  );
}

function refuseUnlessPaper(method: string | undefined, options: Record<string, unknown>): void {
  const given = Object.keys(options).find((name) => options[name] !== undefined);
  if (given && method !== 'paper') throw new InputError(`--${given} needs --method paper.`);
}
