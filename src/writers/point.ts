import type { Pen, Vocabulary } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import { FORM_OPENING } from './form.ts';
import { leaningOn, writeNote } from './notes.ts';
import type { DraftItem, Excerpt } from './writer.ts';

/** The mark is never learnt. Without it a grade would stand in a title's place, and be given to passages too. */
export const POINT_OPENING = `${FORM_OPENING} #`;
/** A word for each grade of training/passages/POINTS.md. */
const GRADES = [' None', ' minor', ' usual', ' major'];
const HEADINGS = { note: 'Note', problem: 'Problem' };
/** The writer's probability from which a point is an open problem. One that falls short is still a note. */
const IS_PROBLEM = 0.6;

/** What the adapter learns to reply about one point: how much it matters, and then its line. */
export function filledPoint(grade: number, kind: keyof typeof HEADINGS, line: string | null): string {
  return `${POINT_OPENING}${GRADES[grade]}\n${line === null ? '' : `${HEADINGS[kind]}: ${line}\n`}`;
}

/** Steers the adapter through that reply. It words even a point that it doubts, and the checks weigh the doubt. */
export function* fillPoint(
  pen: Pen,
  sentences: Excerpt['sentences'],
  vocabulary: Pick<Vocabulary, 'encode'>,
): Script<DraftItem[]> {
  yield* pen.write(POINT_OPENING);
  const [none, ...chances] = GRADES.map((word) => pen.chance(word));
  const total = chances.reduce((a, b) => a + b);
  const grade = chances.reduce((sum, chance, at) => sum + ((at + 1) * chance) / total, 0);
  yield* pen.write(`${GRADES[Math.round(grade)]}\n`);
  const kind = pen.chance(HEADINGS.problem) >= IS_PROBLEM ? 'problem' : 'note';
  yield* pen.write(`${HEADINGS[kind]}:`);
  const line = yield* writeNote(pen, leaningOn(sentences, vocabulary, 0));
  return [{ ...line, kind, confidence: 1 - none!, grade }];
}
