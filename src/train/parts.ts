import type { Random } from '../core/random.ts';
import type { Summarized } from '../eval/corpora.ts';
import type { Range } from '../evidence/index.ts';

/** Of a meeting's utterances. */
const SHARE = { least: 0.25, most: 0.55 };
/** A sentence belongs to a part that holds this share of the utterances behind it. */
const HELD = 0.6;
const LEAST_SENTENCES = 3;
const TRIES = 10;

/**
 * A random stretch of a meeting, with the sentences of its summary that rest on that stretch. Whole summaries are few and
 * are soon learnt by heart, while which of their sentences a part calls for can only be read from its speech.
 */
export function drawPart(
  { utterances, linked = [] }: Summarized,
  random: Random,
): (Range & { summary: string }) | null {
  for (let tried = 0; tried < TRIES; tried++) {
    const size = Math.round(utterances.length * (SHARE.least + random() * (SHARE.most - SHARE.least)));
    const start = Math.floor(random() * (utterances.length - size + 1));
    const end = start + size;
    const held = linked.filter(
      ({ utterances: behind }) =>
        behind.length > 0 && behind.filter((at) => at >= start && at < end).length >= HELD * behind.length,
    );
    if (held.length >= LEAST_SENTENCES) return { start, end, summary: held.map(({ text }) => text).join(' ') };
  }
  return null;
}
