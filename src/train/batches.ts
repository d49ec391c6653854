import { type Random, shuffled } from '../core/random.ts';
import type { Example } from '../models/teacher.ts';

/** An example that is built when its turn comes, since its embeddings are large. */
export type Sample = { length: number; build(): Example };

/** How many batches are sorted together: enough to save padding, too few to put the data in order of length. */
const POOL = 32;

/** One pass over the samples, in random batches whose rows are of similar length. */
export function epoch(samples: readonly Sample[], size: number, random: Random): Sample[][] {
  const pools = inGroups(shuffled(samples, random), size * POOL);
  return shuffled(
    pools.flatMap((pool) =>
      inGroups(
        pool.toSorted((a, b) => a.length - b.length),
        size,
      ),
    ),
    random,
  );
}

function inGroups<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, group) =>
    items.slice(group * size, (group + 1) * size),
  );
}
