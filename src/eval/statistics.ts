import { seededRandom } from '../core/random.ts';

const RESAMPLES = 5000;

/** A mean and its 95% interval. */
export type Estimate = { mean: number; low: number; high: number };

/** `groups` holds each meeting's scores. Whole meetings are resampled, since the queries of one are not independent. */
export function estimate(groups: readonly (readonly number[])[]): Estimate {
  return summarize(groups, resample(groups));
}

/** For the differences between two systems, case by case. `p` is two-sided, from the same resampling. */
export function pairedEstimate(differences: readonly (readonly number[])[]): Estimate & { p: number } {
  const means = resample(differences);
  const tail = Math.min(means.filter((mean) => mean <= 0).length, means.filter((mean) => mean >= 0).length);
  const p = Math.min(1, (2 * (tail + 1)) / (RESAMPLES + 1));
  return { ...summarize(differences, means), p: Number(p.toPrecision(2)) };
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function resample(groups: readonly (readonly number[])[]): Float64Array {
  const random = seededRandom(1);
  const totals = groups.map(sum);
  return Float64Array.from({ length: RESAMPLES }, () => {
    const drawn = groups.map(() => Math.floor(random() * groups.length));
    return sum(drawn.map((at) => totals[at]!)) / sum(drawn.map((at) => groups[at]!.length));
  }).sort();
}

function summarize(groups: readonly (readonly number[])[], means: Float64Array): Estimate {
  const rounded = (value: number): number => Number(value.toFixed(2));
  const all = groups.flat();
  return {
    mean: rounded(sum(all) / all.length),
    low: rounded(means[Math.floor(0.025 * RESAMPLES)]!),
    high: rounded(means[Math.floor(0.975 * RESAMPLES)]!),
  };
}
