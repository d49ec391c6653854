import { ModelError } from '../core/errors.ts';
import type { Random } from '../core/random.ts';
import { type BeamOptions, type BeamStep, checkOptions, filtersFor } from './beam.ts';

/** `beams` is the number of sequences. */
export type SampleOptions = Omit<BeamOptions, 'lengthPenalty' | 'earlyStopping'> & {
  /** Below 1, likely tokens become likelier still. */
  temperature: number;
  random: Random;
};

/** A token this far below the best, in log probability, is never drawn. */
const NEGLIGIBLE = -9;

/** Independent draws for one input, each from its start token to its end token. */
export async function sampleSequences(step: BeamStep, options: SampleOptions): Promise<number[][]> {
  checkOptions(options);
  const { beams, startToken, endToken, signal } = options;
  const filters = filtersFor(options);
  const sequences = Array.from({ length: beams }, () => [startToken]);
  // BART starts with its end token.
  const isOpen = (sequence: number[]): boolean => sequence.length === 1 || sequence.at(-1) !== endToken;
  while (sequences.some(isOpen)) {
    signal?.throwIfAborted();
    const all = await step(
      sequences.map((sequence) => sequence.at(-1)!),
      [...sequences.keys()],
    );
    const vocabulary = all.length / beams;
    for (const [row, sequence] of sequences.entries()) {
      if (!isOpen(sequence)) continue;
      const scores = all.subarray(row * vocabulary, (row + 1) * vocabulary);
      for (const filter of filters) filter(sequence, scores);
      sequence.push(drawToken(scores, options));
    }
  }
  return sequences;
}

/** The highest score with Gumbel noise added is a draw from their softmax. */
function drawToken(scores: Float32Array, { temperature, random }: SampleOptions): number {
  let highest = -Infinity;
  for (let token = 0; token < scores.length; token++) if (scores[token]! > highest) highest = scores[token]!;
  let [drawn, best] = [-1, -Infinity];
  for (let token = 0; token < scores.length; token++) {
    if (!(scores[token]! > highest + NEGLIGIBLE)) continue;
    const noisy = scores[token]! / temperature - Math.log(-Math.log(random()));
    if (noisy >= best) [drawn, best] = [token, noisy];
  }
  if (drawn < 0) throw new ModelError('Sampling found no sequence: every next token was forbidden or had no score.');
  return drawn;
}
