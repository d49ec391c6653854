import type { Item, Topic } from '../core/types.ts';
import type { Meeting, Range } from '../evidence/index.ts';
import { around, claimOf } from '../evidence/meeting.ts';
import { countShared } from '../transcript/terms.ts';
import { topicTitle, UNTITLED } from './titles.ts';
import { type Part, subjectFinder, topicsOf } from './topics.ts';

// A quick meeting takes up several subjects in one passage, and the passage's title names only one of them.

/** Notes in a row that seem not to belong under the title of their `topic`, and the speech around them. */
export type Aside = { topic: Topic; notes: Item[]; range: Range };

/** In words. A note belongs to a subject that was named this near it. Talk goes on long after it has named its subject. */
const REACH = { back: 110, ahead: 30 };
/** Notes this near each other share a title, which is written from this much speech around them. */
const TOGETHER = 40;

export function asidesOf(meeting: Meeting, topics: readonly Topic[]): Aside[] {
  const subjectOf = subjectFinder(meeting);
  return topics.flatMap((topic) => {
    const named = claimOf(meeting, subjectOf(topic.title)).terms;
    const asides: Aside[] = [];
    for (const note of topic.notes.filter((own) => !isNear(meeting, own, named))) {
      const speech = around(meeting, note.citations.slice(0, 1), TOGETHER);
      const range = { start: speech[0]!, end: speech.at(-1)! + 1 };
      const last = asides.at(-1);
      if (last && range.start < last.range.end) {
        last.notes.push(note);
        last.range.end = range.end;
      } else asides.push({ topic, notes: [note], range });
    }
    return asides;
  });
}

function isNear(meeting: Meeting, { text, citations }: Item, named: ReadonlySet<string>): boolean {
  const [line] = citations as [number];
  const near = [
    ...around(meeting, [line], REACH.back).filter((at) => at < line),
    ...around(meeting, citations, REACH.ahead),
  ];
  return [claimOf(meeting, text), ...near.map((at) => meeting.lines[at]!)].some(
    ({ terms }) => countShared(named, terms) > 0,
  );
}

/** Moves each aside under the title that was written for it, if that names another subject, and one that its notes speak of. */
export function withAsides(
  meeting: Meeting,
  topics: readonly Topic[],
  asides: readonly (Aside & { title: string })[],
  agenda: readonly string[] = [],
): Topic[] {
  const subjectOf = subjectFinder(meeting);
  const namedBy = (title: string): ReadonlySet<string> => claimOf(meeting, subjectOf(title)).terms;
  const moved = asides
    .filter(({ title, notes }) =>
      notes.some(({ text }) => countShared(namedBy(title), claimOf(meeting, text).terms) > 0),
    )
    .map((aside) => ({ ...aside, title: topicTitle(meeting, aside.range, aside.title, agenda) }))
    .filter(({ title }) => title !== UNTITLED[meeting.language])
    .filter(({ title, topic }) => countShared(namedBy(title), namedBy(topic.title)) === 0);
  const movedNotes = new Set(moved.flatMap(({ notes }) => notes));
  const all = topics.map(({ title, notes }) => ({ title, notes: notes.filter((note) => !movedNotes.has(note)) }));
  const staying = all.flatMap(({ notes }) => notes);
  for (const found of unbrokenRuns(moved, staying).flatMap((run) => topicsOf(meeting, run, agenda))) {
    const known = all.find(({ title }) => title === found.title);
    if (known) known.notes = [...known.notes, ...found.notes].sort(bySpeech);
    else all.push(found);
  }
  return all.filter(({ notes }) => notes.length > 0).sort((a, b) => bySpeech(a.notes[0]!, b.notes[0]!));
}

/** Titles that share a word are one subject only while no other comes between them. */
function unbrokenRuns(asides: readonly Part[], staying: readonly Item[]): Part[][] {
  const before = ({ notes }: Part): number => staying.filter((note) => bySpeech(note, notes[0]!) < 0).length;
  return [...new Set(asides.map(before))].map((count) => asides.filter((aside) => before(aside) === count));
}

const bySpeech = (a: Item, b: Item): number => a.citations[0]! - b.citations[0]!;
