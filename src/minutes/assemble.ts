import type { Item, ItemKind, Minutes } from '../core/types.ts';
import { applyReversals, type Meeting, type Mergeable, mergeRepeats, type Range } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { countShared } from '../transcript/terms.ts';
import type { Draft } from '../writers/writer.ts';
import { assignsWork, type Reviewed, review } from './review.ts';
import { topicTitle } from './titles.ts';
import { topicsOf } from './topics.ts';

export type Body = Pick<Minutes, 'decisions' | 'actions' | 'problems' | 'topics' | 'dropped'>;

const LEAST_SHARED = 0.6;

export type Drafted = { draft: Draft; range: Range; isSecondLook?: boolean };

/** Checks every drafted item, and puts those that stand together as the sections of one set of minutes. */
export function assemble(meeting: Meeting, passages: readonly Drafted[], agenda: readonly string[] = []): Body {
  const standing: Reviewed[] = [];
  let dropped = 0;
  for (const { draft, range, isSecondLook } of passages) {
    for (const verdict of draft.items.map((item) => review(meeting, range, item))) {
      if (verdict === 'failed') dropped++;
      if (typeof verdict !== 'object') continue;
      // A second look at "and I'll share it" often words afresh a task that the first look found.
      const isKnown =
        isSecondLook &&
        verdict.kind === 'action' &&
        standing.some(
          (earlier) =>
            earlier.kind === 'action' && (isSameTask(meeting, earlier, verdict) || isSamePromise(earlier, verdict)),
        );
      if (!isKnown) standing.push(verdict);
    }
  }
  const section = (kind: ItemKind): Reviewed[] =>
    mergeRepeats(
      meeting,
      standing.filter((item) => item.kind === kind).sort((a, b) => a.citations[0]! - b.citations[0]!),
    );

  const problems = section('problem');
  // "Find out whether…" that nobody took on is the open problem said again.
  const isProblem = (action: Reviewed): boolean =>
    !action.owner && problems.some((problem) => saysTheSame(meeting, action, problem));
  const actions = section('action').filter((action) => !isProblem(action));
  // "Ana will…" is an action said again, and as a decision it would name an owner without the owner's check.
  const isAction = ({ text, citations }: Reviewed): boolean =>
    assignsWork(meeting, text) &&
    actions.some((action) => action.citations.includes(citations[0]!) || sharesSubject(meeting, text, action.text));
  const decisions = applyReversals(
    meeting,
    section('decision').filter((decision) => !isAction(decision)),
  );
  const outcomes = [...decisions, ...actions, ...problems];
  const notes = section('note')
    .filter((note) => !outcomes.some((outcome) => addsNothing(meeting, note, outcome)))
    .map(numbered('n'));

  const parts = passages.flatMap(({ draft, range, isSecondLook }) => {
    const own = notes.filter(({ citations }) => citations[0]! >= range.start && citations[0]! < range.end);
    if (isSecondLook || own.length === 0) return [];
    return { title: topicTitle(meeting, range, draft.title, agenda, own), notes: own, range };
  });
  return {
    decisions: decisions.map(numbered('d')),
    actions: actions.map((action, at) => {
      const { owner = null, due = null, dueDate = null } = action;
      return { ...numbered('a')(action, at), owner, due, dueDate, done: false };
    }),
    problems: problems.map(numbered('p')),
    topics: topicsOf(meeting, parts, agenda),
    dropped,
  };
}

/** Whether two items rest on the same speech and share most of the shorter one's terms. */
export function saysTheSame(meeting: Meeting, a: Mergeable, b: Mergeable): boolean {
  return a.citations.some((cited) => b.citations.includes(cited)) && sharesSubject(meeting, a.text, b.text);
}

function sharesSubject(meeting: Meeting, a: string, b: string): boolean {
  const [ours, theirs] = [claimOf(meeting, a).terms, claimOf(meeting, b).terms];
  return countShared(ours, theirs) >= LEAST_SHARED * Math.min(ours.size, theirs.size);
}

/** A note that shares a decision's subject may still give its reason or its price. */
function addsNothing(meeting: Meeting, note: Mergeable, outcome: Mergeable): boolean {
  if (!saysTheSame(meeting, note, outcome)) return false;
  const [own, known] = [claimOf(meeting, note.text), claimOf(meeting, outcome.text)];
  return (
    countShared(own.terms, known.terms) >= LEAST_SHARED * own.terms.size &&
    own.values.every((value) => known.values.includes(value))
  );
}

function isSameTask(meeting: Meeting, a: Reviewed, b: Reviewed): boolean {
  const isNear = a.citations.some((ours) => b.citations.some((theirs) => Math.abs(ours - theirs) <= 1));
  const isAnothers = !!a.owner && !!b.owner && a.owner !== b.owner;
  return isNear && !isAnothers && sharesSubject(meeting, a.text, b.text);
}

function isSamePromise(a: Reviewed, b: Reviewed): boolean {
  return (
    !!a.owner &&
    !!a.due &&
    a.owner === b.owner &&
    a.due === b.due &&
    a.citations.some((cited) => b.citations.includes(cited))
  );
}

export function numbered(prefix: string): (item: Omit<Item, 'id'>, at: number) => Item {
  return ({ text, citations, origin }, at) => ({ id: `${prefix}${at + 1}`, text, citations, origin });
}
