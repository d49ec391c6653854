import type { Action, Item, Minutes, Topic } from '../core/types.ts';
import type { Section } from './types.ts';

/** An item and where it stands. Minutes are easier to edit as one list of these. */
export type Entry = { kind: Section; item: Item | Action; topic?: Topic };

export const isAction = (item: Item | Action): item is Action => 'done' in item;

export function entriesOf({ summary, decisions, actions, problems, topics }: Minutes): Entry[] {
  const section = (kind: Section, items: Item[], topic?: Topic): Entry[] =>
    items.map((item) => ({ kind, item, topic }));
  return [
    ...section('summary', summary),
    ...section('decision', decisions),
    ...section('action', actions),
    ...section('problem', problems),
    ...topics.flatMap((topic) => section('note', topic.notes, topic)),
  ];
}

export function withEntries(minutes: Minutes, entries: Entry[]): Minutes {
  const section = (wanted: Section): Item[] => entries.filter(({ kind }) => kind === wanted).map(({ item }) => item);
  const notes = entries.filter(({ kind }) => kind === 'note');
  const topics = [...new Set([...minutes.topics, ...notes.map(({ topic }) => topic)])]
    .map(
      (topic): Topic => ({
        title: 'Notes',
        ...topic,
        notes: notes.filter((note) => note.topic === topic).map(({ item }) => item),
      }),
    )
    // A question without an answer is still shown.
    .filter((topic) => topic.asked || topic.notes.length > 0);
  return {
    ...minutes,
    summary: section('summary'),
    decisions: section('decision'),
    actions: section('action').filter(isAction),
    problems: section('problem'),
    topics,
  };
}

/** Puts an entry in the order of the speech. A note joins the topic of the nearest, unless it answers a question. */
export function withInserted(entries: Entry[], entry: Entry): Entry[] {
  const placeOf = ({ item }: Entry): number => item.citations[0] ?? Number.MAX_SAFE_INTEGER;
  const distance = (other: Entry): number => Math.abs(placeOf(other) - placeOf(entry));
  const questionOf = ({ topic }: Entry): string | null => (topic?.asked ? topic.title : null);
  const peers = entries.filter((other) => other.kind === entry.kind && questionOf(other) === questionOf(entry));
  const [nearest] = peers.sort((a, b) => distance(a) - distance(b));
  if (!nearest) return [...entries, entry];
  const at = entries.indexOf(nearest) + (placeOf(nearest) <= placeOf(entry) ? 1 : 0);
  return entries.toSpliced(at, 0, { ...entry, topic: nearest.topic });
}
