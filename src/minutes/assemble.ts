import type { Item, ItemKind, Minutes } from '../core/types.ts';
import { applyReversals, type Meeting, mergeRepeats, type Range } from '../evidence/index.ts';
import type { Draft } from '../writers/writer.ts';
import { withSecondLooks, withWordedRemarks } from './repeats/looks.ts';
import { addsNothing, saysTheSame, sharesSubject, touches, withoutRestatements } from './repeats/words.ts';
import { assignsWork, type Reviewed, review } from './review.ts';
import { rulingsIn } from './rulings.ts';
import { topicTitle } from './titles.ts';
import { topicsOf } from './topics.ts';

export type Body = Pick<Minutes, 'decisions' | 'actions' | 'problems' | 'topics' | 'dropped'>;

export type Drafted = { draft: Draft; range: Range; isSecondLook?: boolean };

/** Checks every drafted item, and puts those that stand together as the sections of one set of minutes. */
export function assemble(meeting: Meeting, passages: readonly Drafted[], agenda: readonly string[] = []): Body {
  const reviewed = passages.flatMap(({ draft, range, isSecondLook = false }) =>
    draft.items.map((item) => ({ verdict: review(meeting, range, item), isSecondLook })),
  );
  const standing = (kind: ItemKind, look?: 'first' | 'second'): Reviewed[] =>
    reviewed.flatMap(({ verdict, isSecondLook }) =>
      typeof verdict === 'object' && verdict.kind === kind && (!look || isSecondLook === (look === 'second'))
        ? verdict
        : [],
    );
  const section = (items: Reviewed[]): Reviewed[] =>
    mergeRepeats(
      meeting,
      items.toSorted((a, b) => a.citations[0]! - b.citations[0]!),
    );

  const problems = withoutRestatements(meeting, section(standing('problem')));
  // "Find out whether…" that nobody took on is the open problem said again.
  const isProblem = (action: Reviewed): boolean =>
    !action.owner && problems.some((problem) => saysTheSame(meeting, action, problem));
  const tasks = withSecondLooks(meeting, standing('action', 'first'), standing('action', 'second'));
  // A task's strongest citation may only name its subject, long before anyone takes it on.
  const actions = section(tasks)
    .filter((action) => !isProblem(action))
    .sort((a, b) => Math.max(...a.citations) - Math.max(...b.citations));
  // "Ana will…" is an action said again, and as a decision it would name an owner without the owner's check.
  const isAction = ({ text, citations }: Reviewed): boolean =>
    assignsWork(meeting, text) &&
    actions.some((action) => action.citations.includes(citations[0]!) || sharesSubject(meeting, text, action.text));
  const worded = withWordedRemarks(meeting, standing('decision')).filter((decision) => !isAction(decision));
  const rulings = passages.flatMap(({ range, isSecondLook }) =>
    isSecondLook ? [] : rulingsIn(meeting, range, worded),
  );
  const decisions = applyReversals(meeting, section([...worded, ...rulings]));
  const reassigns = (note: Reviewed): boolean =>
    assignsWork(meeting, note.text) && actions.some((action) => touches(meeting, note, action));
  const outcomes = [...decisions, ...actions, ...problems];
  const notes = withoutRestatements(meeting, section(standing('note')))
    .filter((note) => !reassigns(note) && !outcomes.some((outcome) => addsNothing(meeting, note, outcome)))
    .map(numbered('n'));

  const parts = passages.flatMap(({ draft, range, isSecondLook }) => {
    const own = notes.filter(({ citations }) => citations[0]! >= range.start && citations[0]! < range.end);
    if (isSecondLook || own.length === 0) return [];
    return { title: topicTitle(meeting, range, draft.title, agenda), notes: own, range };
  });
  return {
    decisions: decisions.map(numbered('d')),
    actions: actions.map((action, at) => {
      const { owner = null, due = null, dueDate = null } = action;
      return { ...numbered('a')(action, at), owner, due, dueDate, done: false };
    }),
    problems: problems.map(numbered('p')),
    topics: topicsOf(meeting, parts, agenda),
    dropped: reviewed.filter(({ verdict }) => verdict === 'failed').length,
  };
}

export function numbered(prefix: string): (item: Omit<Item, 'id'>, at: number) => Item {
  return ({ text, citations, origin }, at) => ({ id: `${prefix}${at + 1}`, text, citations, origin });
}
