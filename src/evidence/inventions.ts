import type { Task } from '../core/progress.ts';
import type { Item } from '../core/types.ts';
import { type Checker, LEAST_FOLLOWS, truthQuestion } from './meaning.ts';
import { claimOf, type Meeting } from './meeting.ts';

/** What a sentence needs in order to report a meeting, and nobody in it need say. */
const REPORTING = `group team participants members meeting discussed discussion talked presented presentation opens opened closes
  decided decision agreed suggested proposed explained reported described possibility whether including issue previous
  thought believed mentioned pointed recommended disagreed`;

/**
 * The sentences of a paper's adapter that keep to the meeting's words, and follow from the speech that they cite.
 * These adapters have learnt what their corpora usually decide. The checker alone passes a true sentence into which one
 * has slipped AMI's remote control.
 */
export async function withoutInventions<T extends Pick<Item, 'text' | 'citations'>>(
  meeting: Meeting,
  items: readonly T[],
  checker: Checker,
  { signal }: Task = {},
): Promise<T[]> {
  const speakers = new Set(meeting.lines.map(({ speaker }) => speaker ?? ''));
  const allowed = claimOf(meeting, [REPORTING, ...speakers].join(' ')).terms;
  const wasSaid = (term: string): boolean => allowed.has(term) || meeting.lines.some(({ terms }) => terms.has(term));
  const kept: T[] = [];
  for (const item of items.filter(({ text }) => [...claimOf(meeting, text).terms].every(wasSaid))) {
    signal?.throwIfAborted();
    if ((await checker.follows(...truthQuestion(meeting, item))) >= LEAST_FOLLOWS.other) kept.push(item);
  }
  return kept;
}
