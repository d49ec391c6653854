import type { Task } from '../core/progress.ts';
import { coreOfDecision, withoutLastClause, withoutStrayClause } from '../evidence/clauses.ts';
import { cite, judge, type Meeting, type Range } from '../evidence/index.ts';
import { type Checker, LEAST_FOLLOWS, reliefQuestion, truthQuestion, worthQuestion } from '../evidence/meaning.ts';
import { asSpoken } from '../evidence/spoken.ts';
import type { Draft, DraftItem } from '../writers/writer.ts';
import { logOdds } from './likelihood.ts';
import { claimsDecision } from './reported.ts';
import { assignsWork, citationsOf } from './review.ts';

/** What the writer's sureness and the worth of a note or problem count beside the checker's log odds, and the least of their sum: docs/checking.md. */
const NOTE = { sureness: 12, worth: 1.5, least: -2.5 };
/** The same for a point, where the writer's log odds that it can be worded, and the picker's salience, count too. */
const POINT = { worth: 1.2, confidence: 1, salience: 3, least: 1 };
/** About half of the notes with a last clause less sure than this were false, and a fifth once it was cut. */
const LEAST_CLAUSE_SURENESS = -0.33;
const LEAST_ACTION_SURENESS = -0.85;
/** The checker's log odds from which a problem is good news, and becomes a note: docs/checking.md. */
const IS_RELIEF = -1.25;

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
  for (const written of draft.items) {
    signal?.throwIfAborted();
    const item = { ...written, text: asSpoken(meeting, written.text, cite(meeting, written.text, range)) };
    // Of actions the checker knows no more than the writer's sureness does.
    if (item.kind === 'action')
      items.push({ ...item, doubtful: (item.sureness ?? 0) < LEAST_ACTION_SURENESS || item.text.endsWith('?') });
    else items.push(item.unfinished ? item : await weighed(meeting, range, item, checker));
  }
  return { ...draft, items };
}

async function weighed(meeting: Meeting, range: Range, item: DraftItem, checker: Checker): Promise<DraftItem> {
  const sound = withoutStrayClause(meeting, item.text, cite(meeting, item.text, range));
  const whole = item.kind === 'decision' ? withoutTask(meeting, sound) : sound;
  const shorter = item.kind === 'decision' ? coreOfDecision(whole) : withoutLastClause(whole);
  const [start = item.sureness, end = 0] = item.clauseSureness ?? [];
  for (const text of new Set(end < LEAST_CLAUSE_SURENESS ? [shorter] : [whole, shorter])) {
    const sureness = text === item.text ? item.sureness : start;
    const citations = citationsOf(meeting, range, { ...item, text });
    if (!judge(meeting, text, citations).stands) continue;
    const kind = item.kind === 'note' && claimsDecision(text) ? 'decision' : item.kind;
    const follows = await checker.follows(...truthQuestion(meeting, { kind, text, citations }));
    const truth = follows + (kind !== 'decision' ? NOTE.sureness * (sureness ?? 0) : 0);
    const worth =
      item.kind !== 'decision' && checker.isTuned ? await checker.follows(...worthQuestion(text)) : undefined;
    if (truth < leastTruth({ ...item, kind, worth })) continue;
    const isRelief =
      kind === 'problem' && checker.isTuned && (await checker.follows(...reliefQuestion(text))) >= IS_RELIEF;
    return { ...item, text, truth, worth, ...(isRelief && { kind: 'note' }) };
  }
  return { ...item, text: whole, doubtful: true };
}

/** With ", and Ana will book it" at its end, a decision would be taken for that action said again, and be lost. */
function withoutTask(meeting: Meeting, decision: string): string {
  const head = withoutLastClause(decision);
  return assignsWork(meeting, decision) && !assignsWork(meeting, head) ? head : decision;
}

function leastTruth({ kind, sureness, worth = 0, confidence, salience }: DraftItem): number {
  if (kind === 'decision') return LEAST_FOLLOWS.decision;
  if (salience !== undefined)
    return POINT.least - POINT.worth * worth - POINT.confidence * logOdds(confidence) - POINT.salience * salience;
  return sureness === undefined ? LEAST_FOLLOWS.other : NOTE.least - NOTE.worth * worth;
}
