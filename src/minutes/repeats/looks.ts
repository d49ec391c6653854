import { MOST_CITATIONS } from '../../evidence/cite.ts';
import { claimOf, detailsOf, type Meeting, type Sentence, says, sentencesAt } from '../../evidence/meeting.ts';
import { countShared } from '../../transcript/terms.ts';
import type { Reviewed } from '../review.ts';
import { distance, haveOtherOwners, overlaps, sharesSubject, touches } from './words.ts';

// One list from what the writer found in whole passages and what it made of single remarks.

/** Two looks at one task choose their words apart, and share fewer. */
const REWORDED = 0.4;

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
    if (!known) addOrCite(meeting, actions, found);
    else if (second.includes(known) && !known.owner && found.owner && found.origin === 'model')
      actions[at] = takenOn(known, found);
    else if (!haveOtherOwners(known, found)) actions[at] = reworded(meeting, known, found, first.includes(known));
    else if (at >= firsts) actions[at] = { ...known, owner: null, due: null, dueDate: null };
  }
  // The first look may tell of one promise in several ways, of which the second has taken the place of one.
  const isEcho = (task: Reviewed): boolean =>
    first.includes(task) &&
    second.some((found) => found.origin === 'model' && found.owner === task.owner && distance(task, found) === 0);
  return actions.filter((task) => !isEcho(task));
}

/** Adds a task to the actions, or only its proof where it takes an earlier one up again. */
function addOrCite(meeting: Meeting, actions: Reviewed[], found: Reviewed): void {
  const at = actions.findIndex((earlier) => isTakenUpAgain(meeting, earlier, found) || isItsPromise(earlier, found));
  const known = actions[at];
  if (!known) return void actions.push(found);
  actions[at] = { ...known, owner: found.owner, citations: proofOfBoth(known, found) };
}

/** "We'll post an update" is often followed by "I'll post it". A deadline from the same utterance still holds. */
function takenOn(known: Reviewed, found: Reviewed): Reviewed {
  const { due, dueDate } = !found.due && known.citations[0] === found.citations[0] ? known : found;
  return { ...found, due, dueDate };
}

function proofOfBoth(kept: Reviewed, other: Reviewed): number[] {
  return [...new Set([kept.citations[0]!, ...other.citations, ...kept.citations])].slice(0, MOST_CITATIONS);
}

function reworded(meeting: Meeting, known: Reviewed, found: Reviewed, isOfFirstLook: boolean): Reviewed {
  const isBetter = known.origin === 'quote' || (isOfFirstLook && (!known.owner || known.owner === found.owner));
  if (found.origin !== 'model') return known;
  // One task's deadline is often said a sentence after its promise.
  if (!isBetter && found.due && !known.due && known.owner === found.owner)
    return { ...known, due: found.due, dueDate: found.dueDate, citations: proofOfBoth(known, found) };
  if (!isBetter) return known;
  // The first look may have named nobody for what was said after the remark. Nor does a mere "we" overrule it.
  const readOn = Math.max(...known.citations) > Math.max(...found.citations);
  const owner = known.owner ?? (!readOn && isOwnerPlain(meeting, found) ? found.owner : null);
  const { due, dueDate } = known.due ? known : found;
  const citations = known.due && !found.due ? proofOfBoth(found, known) : found.citations;
  return { ...found, owner, due, dueDate, citations };
}

/** Whether the owner promises this very task, or is asked for it by name. */
function isOwnerPlain(meeting: Meeting, { text, owner, citations }: Reviewed): boolean {
  const { terms } = claimOf(meeting, text);
  const takesOn = (said: Sentence): boolean =>
    said.speaker === owner
      ? says(meeting, said, 'promise')
      : says(meeting, said, 'request') && said.mentions.some(({ labels }) => labels.includes(owner!));
  return sentencesAt(meeting, citations).some((said) => takesOn(said) && countShared(terms, said.terms) >= 2);
}

/** The decisions of both looks, each once. A wording of one remark takes the place of its quotation, and yields to all else. */
export function withWordedRemarks(meeting: Meeting, decisions: readonly Reviewed[]): Reviewed[] {
  const kept = decisions.filter(({ isOfRemark }) => !isOfRemark);
  for (const found of decisions.filter(({ isOfRemark }) => isOfRemark)) {
    const own = claimOf(meeting, found.text);
    const rivals = kept.filter((known) => {
      const claim = claimOf(meeting, known.text);
      const shared = countShared(own.terms, claim.terms);
      // Decisions about one project share its words, but each has a name or a figure of its own.
      const isOther =
        2 * shared <= own.terms.size && detailsOf(own).some((detail) => !detailsOf(claim).includes(detail));
      return (
        !isOther && (known.citations.includes(found.citations[0]!) || touches(meeting, known, found) || shared >= 2)
      );
    });
    const [rival] = rivals;
    if (!rival) kept.push(found);
    else if (rivals.length === 1 && rival.origin === 'quote' && rival.citations.includes(found.citations[0]!))
      kept[kept.indexOf(rival)] = found;
  }
  return kept;
}

/** A task that is handed on is worded once where it is first asked for, and again where it is taken. */
function isTakenUpAgain(meeting: Meeting, a: Reviewed, b: Reviewed): boolean {
  const [known, own] = [claimOf(meeting, a.text), claimOf(meeting, b.text)];
  const object = [...own.terms].slice(1);
  const addsNoDetail = object.length > 0 && object.every((term) => known.terms.has(term)) && own.values.length === 0;
  return !!a.owner && !!a.due && a.owner === b.owner && a.due === b.due && addsNoDetail;
}

/** "Leave that with me, you'll have it by Friday" is no new task beside one that has its deadline from those words. */
function isItsPromise(task: Reviewed, said: Reviewed): boolean {
  const isItsDeadline = !!said.due && said.due === task.due && task.citations.includes(said.citations[0]!);
  return said.origin === 'quote' && !!said.owner && isItsDeadline && !haveOtherOwners(task, said);
}

function isSameTask(meeting: Meeting, a: Reviewed, b: Reviewed): boolean {
  const apart = distance(a, b);
  if (apart > 1) return false;
  const [ours, theirs] = [claimOf(meeting, a.text).terms, claimOf(meeting, b.text).terms];
  if (sharesSubject(meeting, a.text, b.text)) return true;
  if (haveOtherOwners(a, b)) return false;
  // Two promises in a row often share their verb, which comes first.
  const sharesObject = countShared([...ours].slice(1), theirs) > 0;
  const isReworded = sharesObject && overlaps(ours, theirs, REWORDED);
  return isReworded || (apart === 0 && !!a.owner && !!a.due && a.owner === b.owner && a.due === b.due);
}
