import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../core/files.ts';
import type { Adapter } from '../models/adapter.ts';
import { encodeSafetensors, readSafetensors } from '../models/safetensors.ts';
import type { Outcome } from './writer.ts';

// The writer's inner states show that a line is garbled, wrong or empty better than its probabilities do.
// The rater is a linear probe on them: docs/checking.md.

const FILE = 'rater.safetensors';
export const RATED_KINDS = ['action', 'decision'] as const satisfies Outcome[];

/** `usual` has, for each of `RATED_KINDS`, what the weights make of a usual draft. */
export type Rater = { weights: Float32Array; usual: Float32Array };

/** Takes the writer's state after each token of a line. */
export type Rate = (kind: Outcome, states: readonly Float32Array[]) => number | undefined;

/** The mean of a line's states, and then the last. */
export function featuresOf(states: readonly Float32Array[]): Float32Array {
  const last = states.at(-1) ?? [];
  const mean = Array.from(last, (_, at) => states.reduce((sum, state) => sum + state[at]!, 0) / states.length);
  return Float32Array.from([...mean, ...last]);
}

export function ratingOf({ weights, usual }: Rater, kind: Outcome, features: Float32Array): number {
  return features.reduce((sum, value, at) => sum + value * weights[at]!, -usual[RATED_KINDS.indexOf(kind)]!);
}

/** The rater in an adapter's folder, unless it was fitted to weights that have been replaced since. */
export function readRater(
  folder: string,
  { fingerprint }: Pick<Adapter, 'fingerprint'>,
): (Rater & { card: object }) | undefined {
  if (!existsSync(join(folder, FILE))) return undefined;
  const { values, metadata } = readSafetensors(join(folder, FILE));
  if (metadata.adapter !== fingerprint) return undefined;
  return { weights: values.get('weights')!.data, usual: values.get('usual')!.data, card: JSON.parse(metadata.card!) };
}

export function loadRater(folder: string, adapter: Pick<Adapter, 'fingerprint'>): Rate | undefined {
  const rater = readRater(folder, adapter);
  return rater && ((kind, states) => (states.length > 0 ? ratingOf(rater, kind, featuresOf(states)) : undefined));
}

/** `adapter` is the fingerprint of the writer's adapter, and `card` is kept beside it for whoever reads the file. */
export function saveRater(folder: string, { weights, usual }: Rater, adapter: string, card: object): Promise<void> {
  const values = new Map(
    Object.entries({ weights, usual }).map(([name, data]) => [name, { data, dims: [data.length] }]),
  );
  return writeAtomically(join(folder, FILE), encodeSafetensors(values, 'F32', { adapter, card: JSON.stringify(card) }));
}
