import type { Topic } from '../core/types.ts';
import type { Meeting, Range } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { countShared } from '../transcript/terms.ts';

/** The notes of one passage, under its own title. */
export type Part = Topic & { range: Range };

/** Words of a heading that name no subject. Other languages have no such list, so there only equal titles are joined. */
const HOLLOW = `update discussion issue problem question plan next step demo review report progress status meeting call
  group team work new option proposal feedback approval motion vote item agenda minutes request change overview introduction business committee`;
/** A word that more than this share of the other passages use is the meeting's subject, and no one topic's. */
const EVERYWHERE = 0.5;

/** Gives a title without the words that name no subject, which nobody need have said. */
export function subjectFinder(meeting: Meeting): (title: string) => string {
  const hollow = claimOf(meeting, HOLLOW).terms;
  const names = (word: string): boolean => countShared(claimOf(meeting, word).terms, hollow) === 0;
  return (title) => title.split(' ').filter(names).join(' ');
}

/** Joins the passages that go on with one subject, so that a long item has one heading. The agenda's headings stay apart. */
export function topicsOf(meeting: Meeting, parts: readonly Part[], agenda: readonly string[]): Topic[] {
  const subjectOf = subjectFinder(meeting);
  const studied = parts.map((part) => ({
    ...part,
    named: [...claimOf(meeting, subjectOf(part.title)).terms],
    spoken: new Set(meeting.lines.slice(part.range.start, part.range.end).flatMap(({ terms }) => [...terms])),
  }));
  type Studied = (typeof studied)[number];

  const goesOn = (run: Studied[], next: Studied): boolean => {
    const last = run.at(-1)!;
    if (last.title === next.title) return true;
    if (meeting.language !== 'en' || agenda.includes(last.title) || agenda.includes(next.title)) return false;
    // Every title must share the word, or a chain of titles would drift to another subject.
    const shared = next.named.filter((term) => run.every(({ named }) => named.includes(term)));
    const others = studied.filter((part) => part !== next && !run.includes(part));
    const isOwn = (term: string): boolean =>
      others.filter(({ spoken }) => spoken.has(term)).length <= EVERYWHERE * others.length;
    return shared.length >= 2 || shared.some(isOwn);
  };
  const runs: Studied[][] = [];
  for (const part of studied) {
    if (runs.length > 0 && goesOn(runs.at(-1)!, part)) runs.at(-1)!.push(part);
    else runs.push([part]);
  }

  // The first passage brings the subject in, and later titles name its details.
  return runs.map((run) => ({ title: run[0]!.title, notes: run.flatMap(({ notes }) => notes) }));
}
