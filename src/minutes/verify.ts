import type { Task } from '../core/progress.ts';
import { coreOfDecision, withoutLastClause, withoutStrayClause } from '../evidence/clauses.ts';
import { cite, judge, type Meeting, type Range } from '../evidence/index.ts';
import { type Checker, follows, LEAST_FOLLOWS } from '../evidence/meaning.ts';
import type { Draft, DraftItem } from '../writers/writer.ts';

/** The log odds that a note is true, fitted to model-judged notes of the validation passages: docs/checking.md. */
const NOTE = { bias: 1.2, sureness: 3.5, follows: 0.22, least: 0.3 };
const LEAST_ACTION_SURENESS = -0.85;

/**
 * The draft with its items weighed for their meaning, since the checks on words pass a sentence that puts the speech's
 * own words in the wrong relation. One that is doubtful loses its last clause, or is marked.
 */
export async function verify(
  meeting: Meeting,
  range: Range,
  draft: Draft,
  checker: Checker,
  { signal }: Task = {},
): Promise<Draft> {
  const items: DraftItem[] = [];
  for (const item of draft.items) {
    signal?.throwIfAborted();
    // An action is no statement, so it can neither follow nor fail to.
    if (item.kind === 'action') items.push({ ...item, doubtful: (item.sureness ?? 0) < LEAST_ACTION_SURENESS });
    else items.push(item.unfinished ? item : await weighed(meeting, range, item, checker));
  }
  return { ...draft, items };
}

async function weighed(meeting: Meeting, range: Range, item: DraftItem, checker: Checker): Promise<DraftItem> {
  const whole = withoutStrayClause(meeting, item.text, cite(meeting, item.text, range));
  const shorter = item.kind === 'decision' ? coreOfDecision(whole) : withoutLastClause(whole);
  for (const text of new Set([whole, shorter])) {
    const citations = cite(meeting, text, range);
    if (!judge(meeting, text, citations).stands) continue;
    if (isSure(item, await follows(meeting, { text, citations }, checker))) return { ...item, text };
  }
  return { ...item, doubtful: true };
}

function isSure({ kind, sureness }: DraftItem, odds: number): boolean {
  if (odds < LEAST_FOLLOWS[kind === 'decision' ? kind : 'other']) return false;
  // Notes are many and any can be spared, so they must also have come easily to the writer.
  if (kind !== 'note' || sureness === undefined) return true;
  return NOTE.bias + NOTE.sureness * sureness + NOTE.follows * odds >= NOTE.least;
}
