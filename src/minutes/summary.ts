import type { Item } from '../core/types.ts';
import { cite, judge, type Meeting } from '../evidence/index.ts';
import { type Body, numbered } from './assemble.ts';

const SENTENCES = { least: 3, most: 5 };
/** The outline stays this short however long the meeting, since the writer must read it. */
const OUTLINE = { topics: 16, decisions: 4, actions: 3, notes: 8 };

/** The first utterances, where a meeting's purpose is usually stated. */
const OPENING = [0, 1, 2, 3, 4];

/**
 * Has the summary written from the checked minutes, then cites and checks it against the speech like any other text.
 * `anchored` holds the utterance of each anchor.
 */
export async function writeSummary(
  meeting: Meeting,
  body: Body,
  anchored: readonly number[],
  write: (outline: string, sentences: number) => Promise<string[]>,
): Promise<{ summary: Item[]; dropped: number }> {
  const anchors = new Map<number, number>();
  for (const utterance of anchored) anchors.set(utterance, (anchors.get(utterance) ?? 0) + 1);
  const weight = ({ citations }: Item): number => citations.reduce((total, at) => total + (anchors.get(at) ?? 0), 0);
  const strongest = (items: Item[], count: number): Item[] =>
    items
      .filter(({ origin }) => origin === 'model')
      .sort((a, b) => weight(b) - weight(a))
      .slice(0, count);
  const decisions = strongest(body.decisions, OUTLINE.decisions);
  const actions = strongest(body.actions, OUTLINE.actions);
  const notes = strongest(
    body.topics.flatMap((topic) => topic.notes),
    OUTLINE.notes,
  );
  const statements = [...decisions, ...notes];
  const known = statements.length + actions.length;
  if (known <= SENTENCES.least) return { summary: statements.map(numbered('s')), dropped: 0 };

  const list = (heading: string, items: Item[]): string[] =>
    items.length > 0 ? [heading, ...items.map(({ text }) => `- ${text}`)] : [];
  const topics = body.topics.filter((_, at) => at % Math.ceil(body.topics.length / OUTLINE.topics) === 0);
  const outline = [
    `Topics: ${topics.map(({ title }) => title).join('; ')}`,
    ...list('Notes:', notes),
    ...list('Decisions:', decisions),
    ...list('To do:', actions),
  ].join('\n');
  const written = await write(outline, Math.min(SENTENCES.most, Math.max(SENTENCES.least, Math.floor(known / 3))));

  const proof = [...decisions, ...actions, ...body.topics.flatMap((topic) => topic.notes)].flatMap(
    ({ citations }) => citations,
  );
  const standing = written
    .map((text) => ({ text, citations: citeAmong(meeting, text, [...OPENING, ...proof]), origin: 'model' as const }))
    .filter(({ text, citations }) => citations.length > 0 && judge(meeting, text, citations).stands);
  const unused = statements.filter(({ citations }) => !standing.some((item) => item.citations.includes(citations[0]!)));
  const summary = [...standing, ...unused.slice(0, Math.max(0, SENTENCES.least - standing.length))];
  return { summary: summary.map(numbered('s')), dropped: written.length - standing.length };
}

/** In a whole meeting any few words are said somewhere, so a summary may cite only the speech behind the minutes. */
function citeAmong(meeting: Meeting, text: string, utterances: readonly number[]): number[] {
  const allowed = new Set(utterances);
  const lines = meeting.lines.map((line, at) =>
    allowed.has(at) ? line : { ...line, sentences: [], terms: new Set<string>(), values: new Set<number>() },
  );
  return cite({ ...meeting, lines }, text, { start: 0, end: lines.length });
}
