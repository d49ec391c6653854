import { evenParts } from '../core/arrays.ts';
import type { Item, Topic } from '../core/types.ts';
import { citeAmong, judge, type Meeting } from '../evidence/index.ts';
import { type Body, numbered, saysTheSame } from './assemble.ts';

const SENTENCES = { least: 3, most: 5 };
/** One sentence of summary for this many items of the minutes. */
const ITEMS_A_SENTENCE = 8;
const MOST_DECISIONS = 2;
const MOST_TOPICS = 4;
/** The first utterances, where a meeting's purpose is usually stated. */
const OPENING = [0, 1, 2, 3, 4];

/**
 * One sentence on what the meeting was about, then its weightiest decisions and notes as they were checked.
 * Asked to fuse items, the writer changed what they said in ways that words alone do not catch.
 */
export async function writeSummary(
  meeting: Meeting,
  body: Body,
  weight: (item: Item) => number,
  describe: (topics: string[]) => Promise<string | null>,
): Promise<{ summary: Item[]; dropped: number }> {
  const heaviest = (items: Item[]): Item[] =>
    items.filter(({ origin }) => origin === 'model').sort((a, b) => weight(b) - weight(a));
  const notes = body.topics.flatMap((topic) => topic.notes);
  const count = Math.round((notes.length + body.decisions.length + body.actions.length) / ITEMS_A_SENTENCE);
  const main = mainTopics(body, weight);
  const leading = heaviest(main.flatMap((topic) => heaviest(topic.notes).slice(0, 1)));
  const results = [...heaviest(body.decisions).slice(0, MOST_DECISIONS), ...leading, ...heaviest(notes)].filter(
    (item, at, all) => !all.slice(0, at).some((earlier) => saysTheSame(meeting, earlier, item)),
  );

  const text =
    results.length < SENTENCES.least - 1 || main.length === 0 ? null : await describe(main.map(({ title }) => title));
  // In a whole meeting any few words are said somewhere, so a summary may cite only the speech behind the minutes.
  const proof = [
    ...OPENING,
    ...[...body.decisions, ...main.flatMap((topic) => topic.notes)].flatMap(({ citations }) => citations),
  ];
  const citations = text ? citeAmong(meeting, text, proof) : [];
  const stands = text && citations.length > 0 && judge(meeting, text, citations).stands;
  const about = stands ? [{ text, citations, origin: 'model' as const }] : [];

  const room = Math.min(SENTENCES.most, Math.max(SENTENCES.least, count)) - about.length;
  const chosen = results.slice(0, room).sort((a, b) => a.citations[0]! - b.citations[0]!);
  return { summary: [...about, ...chosen].map(numbered('s')), dropped: text && !stands ? 1 : 0 };
}

/** The weightiest topic from each part of the meeting, so that a long demo cannot fill the summary. */
function mainTopics({ topics }: Body, weight: (item: Item) => number): Topic[] {
  const rank = ({ notes }: Topic): number => Math.max(...notes.map(weight));
  return evenParts(topics, Math.min(MOST_TOPICS, topics.length)).map(
    (part) => part.sort((a, b) => rank(b) - rank(a))[0]!,
  );
}
