import type { Task } from '../core/progress.ts';
import type { Item } from '../core/types.ts';
import type { Entailment } from '../models/entailment.ts';
import { cleanWords } from '../transcript/clean.ts';
import { type Meeting, sentencesAt } from './meeting.ts';

export type Checker = Pick<Entailment, 'follows'>;

type Cited = Pick<Item, 'text' | 'citations'>;

/** The log odds that an English sentence follows from the speech that it cites. */
export function follows(meeting: Meeting, { text, citations }: Cited, checker: Checker): Promise<number> {
  const speech = sentencesAt(meeting, citations).flatMap(({ speaker, text }, at, all) => [
    ...(speaker !== null && speaker !== all[at - 1]?.speaker ? [`${speaker}:`] : []),
    ...cleanWords(text),
  ]);
  return checker.follows(speech.join(' '), text);
}

/** Those of the items that more likely follow than not. */
export async function thatFollow<T extends Cited>(
  meeting: Meeting,
  items: readonly T[],
  checker: Checker,
  { signal }: Task = {},
): Promise<T[]> {
  const kept: T[] = [];
  for (const item of items) {
    signal?.throwIfAborted();
    if ((await follows(meeting, item, checker)) >= 0) kept.push(item);
  }
  return kept;
}
