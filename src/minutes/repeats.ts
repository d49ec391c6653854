import { MOST_CITATIONS } from '../evidence/cite.ts';
import type { Meeting, Mergeable } from '../evidence/index.ts';
import { claimOf, says } from '../evidence/meeting.ts';
import { countShared } from '../transcript/terms.ts';
import type { Reviewed } from './review.ts';

const LEAST_SHARED = 0.6;
/** Two looks at one task choose their words apart, and share fewer. */
const REWORDED = 0.4;
const RESTATED = 0.75;

/** Whether two items rest on the same speech and share most of the shorter one's terms. */
export function saysTheSame(meeting: Meeting, a: Mergeable, b: Mergeable): boolean {
  return a.citations.some((cited) => b.citations.includes(cited)) && sharesSubject(meeting, a.text, b.text);
}

export function sharesSubject(meeting: Meeting, a: string, b: string): boolean {
  return overlaps(claimOf(meeting, a).terms, claimOf(meeting, b).terms, LEAST_SHARED);
}

function overlaps(ours: ReadonlySet<string>, theirs: ReadonlySet<string>, shareOfShorter: number): boolean {
  return countShared(ours, theirs) >= shareOfShorter * Math.min(ours.size, theirs.size);
}

/** Whether two items rest on the same or the next utterance, and have a term in common. */
export function touches(meeting: Meeting, a: Mergeable, b: Mergeable): boolean {
  return distance(a, b) <= 1 && countShared(claimOf(meeting, a.text).terms, claimOf(meeting, b.text).terms) > 0;
}

function distance(a: Mergeable, b: Mergeable): number {
  return Math.min(...a.citations.flatMap((ours) => b.citations.map((theirs) => Math.abs(ours - theirs))));
}

/** A note that shares a decision's subject may still give its reason or its price. */
export function addsNothing(meeting: Meeting, note: Mergeable, outcome: Mergeable): boolean {
  if (!saysTheSame(meeting, note, outcome)) return false;
  const [own, known] = [claimOf(meeting, note.text), claimOf(meeting, outcome.text)];
  return (
    countShared(own.terms, known.terms) >= LEAST_SHARED * own.terms.size &&
    own.values.every((value) => known.values.includes(value))
  );
}

/** Asked for more notes than a passage has facts, the writer says an earlier one again with a few words added. */
export function restates(meeting: Meeting, note: Mergeable, earlier: Mergeable): boolean {
  if (!addsNothing(meeting, note, earlier)) return false;
  const [own, known] = [claimOf(meeting, note.text), claimOf(meeting, earlier.text)];
  return (
    countShared(own.terms, known.terms) >= RESTATED * own.terms.size &&
    says(meeting, own, 'not') === says(meeting, known, 'not')
  );
}

/**
 * The actions of both looks, each task once. The second words a task better. The first read more of the speech, and so
 * knows better whether it was handed on. Where two second looks give one task to different people, it is nobody's.
 */
export function withSecondLooks(meeting: Meeting, first: readonly Reviewed[], second: readonly Reviewed[]): Reviewed[] {
  // A task that no look at its own utterance bears out has mixed that utterance up with other speech.
  const isMixedUp = (task: Reviewed): boolean =>
    second.some(({ origin, citations }) => origin === 'model' && citations.includes(task.citations[0]!)) &&
    !second.some((found) => isSameTask(meeting, task, found));
  const actions = first.filter((task) => !isMixedUp(task));
  const firsts = actions.length;
  for (const found of second) {
    const at = actions.findIndex((earlier) => isSameTask(meeting, earlier, found));
    const known = actions[at];
    const far = actions.findIndex((earlier) => isTakenUpAgain(meeting, earlier, found));
    if (!known && far >= 0) {
      const citations = [...new Set([actions[far]!.citations[0]!, ...found.citations, ...actions[far]!.citations])];
      actions[far] = { ...actions[far]!, citations: citations.slice(0, MOST_CITATIONS) };
    } else if (!known) actions.push(found);
    else if (haveOtherOwners(known, found)) {
      if (at >= firsts) actions[at] = { ...known, owner: null, due: null, dueDate: null };
    } else if (
      found.origin === 'model' &&
      (known.origin === 'quote' || (first.includes(known) && known.owner === found.owner))
    ) {
      // The first look may have had its reason for naming nobody.
      const dated = known.due ? known : found;
      actions[at] = { ...found, owner: known.owner, due: dated.due, dueDate: dated.dueDate };
    }
  }
  return actions;
}

/** The decisions of both looks, each once. A wording of one remark takes the place of its quotation, and yields to all else. */
export function withWordedRemarks(meeting: Meeting, decisions: readonly Reviewed[]): Reviewed[] {
  const kept = decisions.filter(({ isOfRemark }) => !isOfRemark);
  for (const found of decisions.filter(({ isOfRemark }) => isOfRemark)) {
    const { terms } = claimOf(meeting, found.text);
    const rivals = kept.filter(
      (known) =>
        known.citations.includes(found.citations[0]!) ||
        touches(meeting, known, found) ||
        countShared(terms, claimOf(meeting, known.text).terms) >= 2,
    );
    const [rival] = rivals;
    if (!rival) kept.push(found);
    else if (rivals.length === 1 && rival.origin === 'quote' && rival.citations.includes(found.citations[0]!))
      kept[kept.indexOf(rival)] = found;
  }
  return kept;
}

const haveOtherOwners = (a: Reviewed, b: Reviewed): boolean => !!a.owner && !!b.owner && a.owner !== b.owner;

/** A task that is handed on is worded once where it is first asked for, and again where it is taken. */
function isTakenUpAgain(meeting: Meeting, a: Reviewed, b: Reviewed): boolean {
  const [known, own] = [claimOf(meeting, a.text), claimOf(meeting, b.text)];
  const object = [...own.terms].slice(1);
  const addsNoDetail = object.length > 0 && object.every((term) => known.terms.has(term)) && own.values.length === 0;
  return !!a.owner && !!a.due && a.owner === b.owner && a.due === b.due && addsNoDetail;
}

function isSameTask(meeting: Meeting, a: Reviewed, b: Reviewed): boolean {
  const apart = distance(a, b);
  if (apart > 1) return false;
  const [ours, theirs] = [claimOf(meeting, a.text).terms, claimOf(meeting, b.text).terms];
  if (overlaps(ours, theirs, LEAST_SHARED)) return true;
  if (haveOtherOwners(a, b)) return false;
  // Two promises in a row often share their verb, which comes first.
  const sharesObject = countShared([...ours].slice(1), theirs) > 0;
  const isReworded = sharesObject && overlaps(ours, theirs, REWORDED);
  return isReworded || (apart === 0 && !!a.owner && !!a.due && a.owner === b.owner && a.due === b.due);
}
