import type { Item } from '../core/types.ts';
import type { Entailment } from '../models/entailment.ts';
import { cleanWords } from '../transcript/clean.ts';
import { type Meeting, sentencesAt } from './meeting.ts';

export type Checker = Pick<Entailment, 'follows'>;

/** A decision that is nearly right does the most harm, and one that is doubted can still be quoted. */
export const LEAST_FOLLOWS = { decision: 1, other: 0 };

type Cited = Pick<Item, 'text' | 'citations'>;

/** The log odds that an English sentence follows from the speech that it cites. */
export function follows(meeting: Meeting, { text, citations }: Cited, checker: Checker): Promise<number> {
  const speech = sentencesAt(meeting, citations).flatMap(({ speaker, text }, at, all) => [
    ...(speaker !== null && speaker !== all[at - 1]?.speaker ? [`${speaker}:`] : []),
    ...cleanWords(text),
  ]);
  return checker.follows(speech.join(' '), text);
}
