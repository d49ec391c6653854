import type { Item, ItemKind } from '../core/types.ts';
import type { Entailment } from '../models/entailment.ts';
import { cleanWords } from '../transcript/clean.ts';
import { around, type Meeting } from './meeting.ts';

// What the checker is asked, in training and in use.

export type Checker = Pick<Entailment, 'follows' | 'isTuned'>;

/** A decision that is nearly right does the most harm, and one that is doubted can still be quoted. */
export const LEAST_FOLLOWS = { decision: 2, other: 0 };

export type Cited = Pick<Item, 'text' | 'citations'> & { kind?: ItemKind };

export type Question = [premise: string, claim: string];

/** The words that are read on each side of the cited speech. A subject is often named before it, and a task refused after it. */
const CONTEXT = { before: 15, afterOutcome: 15 };

/** Whether an English sentence of the minutes follows from the speech that it cites. */
export function truthQuestion(meeting: Meeting, { text, citations, kind = 'note' }: Cited): Question {
  const opening = { note: '', problem: '', action: 'Someone takes on this task: ', decision: 'This is decided: ' }[
    kind
  ];
  return [speechAt(meeting, citations, opening ? CONTEXT.afterOutcome : 0), opening + text];
}

/** Whether a note is worth having. Only a checker with our adapter understands this. */
export const worthQuestion = (text: string): Question => [text, 'This is news that matters.'];

/** Whether a line is good news, and so no open problem. The checker knows this from its training for entailment. */
export const reliefQuestion = (text: string): Question => [text, 'Everything is fine.'];

/** Whether a line would read as a repeat once another is printed. */
export const repeatQuestion = (printed: string, line: string): Question => [printed, `In other words: ${line}`];

/** Gaps are marked, since a sentence that spans one is more often a fusion of two remarks. */
function speechAt(meeting: Meeting, citations: readonly number[], after: number): string {
  const spoken = around(meeting, citations, Math.max(CONTEXT.before, after)).flatMap((line) =>
    meeting.lines[line]!.sentences.flatMap(({ speaker, text }) =>
      cleanWords(text).map((word) => ({ line, speaker, word })),
    ),
  );
  const read = [...spoken.entries()].filter(([at]) =>
    spoken.slice(Math.max(at - after, 0), at + CONTEXT.before + 1).some(({ line }) => citations.includes(line)),
  );
  return read
    .flatMap(([at, { line, speaker, word }], place) => {
      const [before, last] = read[place - 1] ?? [];
      const isGap = last !== undefined && (before !== at - 1 || line > last.line + 1);
      return [
        ...(isGap ? ['...'] : []),
        ...(speaker !== null && speaker !== last?.speaker ? [`${speaker}:`] : []),
        word,
      ];
    })
    .join(' ');
}
