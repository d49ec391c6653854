import type { Meeting, Mergeable } from '../../evidence/index.ts';
import { claimOf, says } from '../../evidence/meeting.ts';
import { countShared } from '../../transcript/terms.ts';
import type { Reviewed } from '../review.ts';

const LEAST_SHARED = 0.6;
const RESTATED = 0.6;

/** Whether two items rest on the same speech and share most of the shorter one's terms. */
export function saysTheSame(meeting: Meeting, a: Mergeable, b: Mergeable): boolean {
  return a.citations.some((cited) => b.citations.includes(cited)) && sharesSubject(meeting, a.text, b.text);
}

export function sharesSubject(meeting: Meeting, a: string, b: string): boolean {
  return overlaps(claimOf(meeting, a).terms, claimOf(meeting, b).terms, LEAST_SHARED);
}

export function overlaps(ours: ReadonlySet<string>, theirs: ReadonlySet<string>, shareOfShorter: number): boolean {
  return countShared(ours, theirs) >= shareOfShorter * Math.min(ours.size, theirs.size);
}

/** Whether two items rest on the same or the next utterance, and have a term in common. */
export function touches(meeting: Meeting, a: Mergeable, b: Mergeable): boolean {
  return distance(a, b) <= 1 && countShared(claimOf(meeting, a.text).terms, claimOf(meeting, b.text).terms) > 0;
}

export function distance(a: Mergeable, b: Mergeable): number {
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

/** Points side by side are often worded alike. Of two such notes or problems the fuller stays, or else the first. */
export function withoutRestatements(meeting: Meeting, items: readonly Reviewed[]): Reviewed[] {
  const claims = new Map(items.map((item) => [item, claimOf(meeting, item.text)]));
  const restates = (item: Reviewed, other: Reviewed): boolean => {
    const [own, known] = [claims.get(item)!, claims.get(other)!];
    return (
      distance(item, other) <= 1 &&
      countShared(own.terms, known.terms) >= RESTATED * own.terms.size &&
      own.values.every((value) => known.values.includes(value)) &&
      // "It is open" and "it is not known" tell of one problem.
      (item.kind === 'problem' || says(meeting, own, 'not') === says(meeting, known, 'not'))
    );
  };
  const kept: Reviewed[] = [];
  for (const item of items.toSorted((a, b) => claims.get(b)!.terms.size - claims.get(a)!.terms.size))
    if (!kept.some((other) => restates(item, other))) kept.push(item);
  return items.filter((item) => kept.includes(item));
}

export const haveOtherOwners = (a: Mergeable, b: Mergeable): boolean => !!a.owner && !!b.owner && a.owner !== b.owner;
