import type { Meeting, Sentence } from '../evidence/meeting.ts';

/** Below this salience a sentence is not worth the writer's time, however little else the meeting has. */
const LEAST_SALIENCE = 0.12;

/** Up to `most` sentences in which the picker heard a point for the notes, in the meeting's order. */
export function pointsOf({ lines, saliences }: Meeting, most: number): Sentence[] {
  if (!saliences) return [];
  const ranked = lines
    .flatMap(({ sentences }) => sentences)
    .filter(({ at }) => saliences[at]! >= LEAST_SALIENCE)
    .sort((a, b) => saliences[b.at]! - saliences[a.at]!);
  const picked: Sentence[] = [];
  for (const said of ranked) {
    if (picked.length >= most) break;
    if (!picked.some((other) => isOnePoint(said, other))) picked.push(said);
  }
  return picked.sort((a, b) => a.at - b.at);
}

/** A sentence with no more terms than this is part of its neighbour's point. */
const FEW_TERMS = 6;

function isOnePoint(a: Sentence, b: Sentence): boolean {
  const areNeighbours = Math.abs(a.at - b.at) === 1 && a.speaker === b.speaker;
  return a.text === b.text || (areNeighbours && Math.min(a.terms.size, b.terms.size) <= FEW_TERMS);
}
