import { join } from 'node:path';
import { SCORERS } from '../condense/scorers.ts';
import type { Task } from '../core/progress.ts';
import type { Models } from '../minutes/minutes.ts';
import type { PaperSummaryOptions } from '../minutes/paper.ts';
import { FITS } from '../models/adapter.ts';
import { DAMAGES } from '../writers/bart-summary.ts';
import { type Case, predictAll } from './predictions.ts';
import { type Report, reportOn } from './report.ts';
import { reconstructBeforeSummarize } from './summaries.ts';

type Variant = [name: string, change: Partial<PaperSummaryOptions>];

/** The paper's hard truncation keeps the top 30% of tokens. */
const HARD_TRUNCATION_RATIO = 0.3;

/** Section 4 of Tan et al. (2023), each variant as a change of options. The cheaper and more telling come first. */
const STUDIES = {
  truncation: FITS.slice(1).map(
    (fit): Variant => [`fit-${fit}`, fit === 'anchors' ? { fit, anchorRatio: HARD_TRUNCATION_RATIO } : { fit }],
  ),
  scorers: SCORERS.slice(1).map((scorer): Variant => [`scorer-${scorer}`, { scorer }]),
  aggregation: [['aggregation-average', { aggregation: 'average' }] satisfies Variant],
  ratio: [0.004, 0.016, 0.256].map((anchorRatio): Variant => [`ratio-${anchorRatio}`, { anchorRatio }]),
  damage: DAMAGES.flatMap((kind) =>
    [0.25, 0.5, 0.75, ...(kind === 'delete-ranked' ? [1] : [])].map(
      (share): Variant => [`${kind}-${share}`, { damage: { kind, share } }],
    ),
  ),
};
export type Study = keyof typeof STUDIES;

/**
 * Runs the method as given and then each variant of the studies, with a file of predictions for each in `folder`.
 * A variant's report is paired against the method as given.
 */
export async function* analyse(
  cases: readonly Case[],
  models: Models,
  options: PaperSummaryOptions,
  { folder, only, ...task }: Task & { folder: string; only?: readonly Study[] },
): AsyncGenerator<{ variant: string } & Report> {
  const predict = async ([name, change]: Variant): Promise<string[]> => {
    const system = await reconstructBeforeSummarize(models, { ...options, ...change }, task);
    return predictAll(cases, system, join(folder, `${name}.jsonl`), task);
  };
  const base = await predict(['base', {}]);
  yield { variant: 'base', ...reportOn(cases, base) };
  for (const variant of only?.flatMap((study) => STUDIES[study]) ?? Object.values(STUDIES).flat()) {
    yield { variant: variant[0], ...reportOn(cases, await predict(variant), { base }) };
  }
}
