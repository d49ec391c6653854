import type { Random } from '../core/random.ts';
import { type LabelledItem, type Passage, transcriptOf } from '../eval/passages.ts';
import { indexMeeting, type Meeting, type Range } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { mayCommit } from '../minutes/excerpts.ts';

const WORDS = { least: 110, most: 230 };

/**
 * The lines around one task or decision, or else around what sounds most like one. Reading takes most of a step's time,
 * and these lines hold most of what there is to learn.
 */
export function cropped(passage: Passage, random: Random): Passage {
  const meeting = indexMeeting(transcriptOf(passage), 'en');
  const items = passage.items.filter(({ kind }) => kind !== 'note');
  const tasks = items.filter(({ kind, lines }) => kind !== 'problem' && lines.length > 0);
  const centre = tasks[Math.floor(random() * tasks.length)]?.lines[0] ?? likeliestLine(meeting);
  const range = grown(meeting, centre, WORDS.least + random() * (WORDS.most - WORDS.least));
  const touches = ({ lines }: LabelledItem): boolean => lines.some((line) => line >= range.start && line < range.end);
  // A label without all its proof would teach invention, and proof without its label would teach silence.
  for (let pass = 0; pass < items.length; pass++)
    for (const item of items.filter(touches)) {
      const needed = [...item.lines, ...linesOfItsWords(meeting, item, range)];
      range.start = Math.min(range.start, ...needed);
      range.end = Math.max(range.end, Math.max(...needed) + 1);
    }
  return {
    ...passage,
    lines: passage.lines.slice(range.start, range.end),
    items: items.filter(touches).map((item) => ({ ...item, lines: item.lines.map((line) => line - range.start) })),
  };
}

function likeliestLine({ lines }: Meeting): number {
  const counts = lines.map(({ sentences }) => sentences.filter(({ text }) => mayCommit(text, 'en')).length);
  return counts.indexOf(Math.max(...counts));
}

/** Two lines before for each one after, since what a promise is about has usually been said already. */
function grown({ lines }: Meeting, centre: number, words: number): Range {
  const range = { start: centre, end: centre + 1 };
  const size = (): number => lines.slice(range.start, range.end).reduce((sum, line) => sum + line.words.length, 0);
  for (let turn = 0; size() < words && range.end - range.start < lines.length; turn++) {
    if (turn % 3 === 1) range.end = Math.min(range.end + 1, lines.length);
    else range.start = Math.max(range.start - 1, 0);
  }
  return range;
}

/** For each word of the item that the passage has, the line with it that is nearest to the range. */
function linesOfItsWords(meeting: Meeting, { text }: LabelledItem, { start, end }: Range): number[] {
  const distance = (line: number): number => Math.max(start - line, line - end + 1, 0);
  const nearestFirst = [...meeting.lines.keys()].sort((a, b) => distance(a) - distance(b));
  return [...claimOf(meeting, text).terms].flatMap(
    (term) => nearestFirst.find((line) => meeting.lines[line]!.terms.has(term)) ?? [],
  );
}
