import type { Task } from '../core/progress.ts';
import { withoutLastClause, withoutStrayClause } from '../evidence/clauses.ts';
import { cite, judge, type Meeting, type Range } from '../evidence/index.ts';
import { sentencesAt } from '../evidence/meeting.ts';
import type { Entailment } from '../models/entailment.ts';
import { cleanWords } from '../transcript/clean.ts';
import type { Draft, DraftItem } from '../writers/writer.ts';

type Follows = Entailment['follows'];
export type LoadChecker = (task: Task) => Promise<{ follows: Follows }>;

/** The log odds that a note is true, fitted to model-judged notes of the validation passages: docs/checking.md. */
const NOTE = { bias: 1.2, sureness: 3.5, follows: 0.22, least: 0.3 };
/** A decision is often reached over several turns and said in none, so only one that clearly does not follow is doubted. */
const LEAST_FOLLOWS = { decision: -2, other: 0 };
const LEAST_ACTION_SURENESS = -0.85;

/**
 * An English draft whose items have been weighed for their meaning. The checks on words pass a sentence that
 * puts the speech's own words in the wrong relation. One that is doubtful loses its last clause, or is marked.
 */
export async function verify(
  meeting: Meeting,
  range: Range,
  draft: Draft,
  checker: LoadChecker,
  task: Task,
): Promise<Draft> {
  if (meeting.language !== 'en') return draft;
  const follows: Follows = async (speech, claim) => {
    task.signal?.throwIfAborted();
    return (await checker(task)).follows(speech, claim);
  };
  const items: DraftItem[] = [];
  for (const item of draft.items) {
    // An action is no statement, so nothing can follow for it.
    if (item.kind === 'action') items.push({ ...item, doubtful: (item.sureness ?? 0) < LEAST_ACTION_SURENESS });
    else items.push(item.unfinished ? item : await weighed(meeting, range, item, follows));
  }
  return { ...draft, items };
}

async function weighed(meeting: Meeting, range: Range, item: DraftItem, follows: Follows): Promise<DraftItem> {
  const whole = withoutStrayClause(meeting, item.text, cite(meeting, item.text, range));
  for (const text of new Set([whole, withoutLastClause(whole)])) {
    const citations = cite(meeting, text, range);
    if (!judge(meeting, text, citations).stands) continue;
    if (isSure(item, await follows(speechAt(meeting, citations), text))) return { ...item, text };
  }
  return { ...item, doubtful: true };
}

/** Notes are many and any can be spared, so they must be surer than the rest. */
function isSure({ kind, sureness }: DraftItem, follows: number): boolean {
  if (kind !== 'note' || sureness === undefined) return follows >= LEAST_FOLLOWS[kind === 'decision' ? kind : 'other'];
  return NOTE.bias + NOTE.sureness * sureness + NOTE.follows * follows >= NOTE.least;
}

/** `Name: words`, with the name written only on a change. */
function speechAt(meeting: Meeting, citations: readonly number[]): string {
  return sentencesAt(meeting, citations)
    .flatMap(({ speaker, text }, at, all) => [
      ...(speaker !== null && speaker !== all[at - 1]?.speaker ? [`${speaker}:`] : []),
      ...cleanWords(text),
    ])
    .join(' ');
}
