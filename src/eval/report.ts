import { InputError } from '../core/errors.ts';
import type { Case } from './predictions.ts';
import { type Rouge, rouge } from './rouge.ts';
import { type Estimate, estimate, pairedEstimate } from './statistics.ts';
import { readText } from './text-files.ts';

type ByMeasure<T> = Record<keyof Rouge, T>;

/** Another system's text for each case. A case without one is left out of the comparison. */
export type Rival = readonly (string | undefined)[];

/** ROUGE is F1, times 100. */
export type Report = ByMeasure<Estimate> & {
  cases: number;
  meetings: number;
  /** The mean length of a prediction and of a reference. */
  words: { predicted: number; reference: number };
  /** How much of the speech marked as relevant the predictions hold (Liu et al., 2023, table 2). */
  spanRecall?: ByMeasure<Estimate>;
  /** Each rival's own scores, and ours minus theirs on the same cases. */
  against?: Record<string, ByMeasure<Estimate> & { cases: number; difference: ByMeasure<Estimate & { p: number }> }>;
};

type Scored = { meeting: string; scores: Rouge };

export function reportOn(
  cases: readonly Case[],
  predictions: readonly string[],
  rivals: Record<string, Rival> = {},
): Report {
  const ours = cases.map(({ meeting, reference }, at) => ({
    meeting: meeting.id,
    scores: rouge(predictions[at]!, reference),
  }));
  const recalls = cases.flatMap(({ meeting, span }, at) =>
    span ? { meeting: meeting.id, scores: rouge(predictions[at]!, span, 'recall') } : [],
  );
  const against = Object.entries(rivals).flatMap(([name, texts]) => {
    const shared = [...cases.keys()].filter((at) => texts[at] !== undefined);
    if (shared.length === 0) return [];
    const theirs = shared.map((at) => ({ ...ours[at]!, scores: rouge(texts[at]!, cases[at]!.reference) }));
    const gaps = theirs.map(({ meeting, scores }, at) => ({
      meeting,
      scores: byMeasure((measure) => ours[shared[at]!]!.scores[measure] - scores[measure]),
    }));
    return [
      [name, { cases: shared.length, ...over(theirs, estimate), difference: over(gaps, pairedEstimate) }] as const,
    ];
  });
  return {
    cases: cases.length,
    meetings: new Set(ours.map(({ meeting }) => meeting)).size,
    words: { predicted: meanWords(predictions), reference: meanWords(cases.map(({ reference }) => reference)) },
    ...over(ours, estimate),
    ...(recalls.length > 0 && { spanRecall: over(recalls, estimate) }),
    ...(against.length > 0 && { against: Object.fromEntries(against) }),
  };
}

/** Scores two files that hold one text a line, as published outputs come. Each line counts as a meeting of its own. */
export async function reportOnLines(predictions: string, references: string): Promise<Report> {
  const linesOf = async (file: string): Promise<string[]> => (await readText(file)).replace(/\r?\n$/, '').split('\n');
  const [predicted, wanted] = [await linesOf(predictions), await linesOf(references)];
  if (predicted.length !== wanted.length) {
    throw new InputError(`${predictions} has ${predicted.length} lines, and ${references} has ${wanted.length}.`);
  }
  return reportOn(
    wanted.map((reference, at) => ({ meeting: { id: String(at), utterances: [] }, reference })),
    predicted,
  );
}

function byMeasure<T>(value: (measure: keyof Rouge) => T): ByMeasure<T> {
  return { rouge1: value('rouge1'), rouge2: value('rouge2'), rougeL: value('rougeL'), rougeLsum: value('rougeLsum') };
}

function over<T>(scored: readonly Scored[], statistic: (groups: number[][]) => T): ByMeasure<T> {
  const meetings = [...new Set(scored.map(({ meeting }) => meeting))];
  const groups = meetings.map((id) => scored.filter(({ meeting }) => meeting === id));
  return byMeasure((measure) => statistic(groups.map((group) => group.map(({ scores }) => 100 * scores[measure]))));
}

function meanWords(texts: readonly string[]): number {
  return Math.round(texts.reduce((total, text) => total + (text.match(/\S+/g)?.length ?? 0), 0) / texts.length);
}
