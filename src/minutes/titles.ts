import type { Item } from '../core/types.ts';
import type { Meeting, Range } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { wasSaid } from '../evidence/numbers.ts';
import { countShared } from '../transcript/terms.ts';
import { capitalised } from '../transcript/words.ts';

/** The share of an agenda heading's words that a passage's title must hold to take that heading. */
const AGENDA_MATCH = 0.5;
const KEYWORDS = 3;

/** The agenda's heading for a passage if one fits, else the writer's title if the speech bears it out, else the keywords of its notes. */
export function topicTitle(
  meeting: Meeting,
  { start, end }: Range,
  drafted: string,
  agenda: readonly string[],
  notes: readonly Pick<Item, 'text'>[],
): string {
  const lines = meeting.lines.slice(start, end);
  const spoken = new Set(lines.flatMap((line) => [...line.terms]));
  const title = claimOf(meeting, drafted);

  const [fitting] = agenda
    .map((heading) => ({ heading, terms: claimOf(meeting, heading).terms }))
    .map(({ heading, terms }) => ({ heading, named: countShared(terms, title.terms) / terms.size }))
    .filter(({ named }) => named >= AGENDA_MATCH)
    .sort((a, b) => b.named - a.named);
  if (fitting) return fitting.heading;

  const heard = new Set(lines.flatMap((line) => [...line.values]));
  const isBorneOut = countShared(title.terms, spoken) > 0 && title.values.every((value) => wasSaid(value, heard));
  return isBorneOut ? drafted.replace(/\.$/, '') : keywords(meeting, lines, notes);
}

export const isKeywords = (title: string): boolean => /^\p{L}+(?:, \p{L}+)+$/u.test(title);

/** The words of the notes that this passage uses most and the rest of the meeting least, in the notes' order. */
function keywords(meeting: Meeting, lines: Meeting['lines'], notes: readonly Pick<Item, 'text'>[]): string {
  const uses = (among: Meeting['lines'], term: string): number => among.filter(({ terms }) => terms.has(term)).length;
  const words = new Map<string, string>();
  for (const word of notes.flatMap(({ text }) => text.match(/\p{L}{3,}/gu) ?? [])) {
    const [term] = claimOf(meeting, word).terms;
    if (term && !words.has(term) && uses(lines, term) > 0) words.set(term, word);
  }
  const score = (term: string): number => uses(lines, term) ** 2 / uses(meeting.lines, term);
  const best = [...words.keys()].sort((a, b) => score(b) - score(a)).slice(0, KEYWORDS);
  const text = [...words].flatMap(([term, word]) => (best.includes(term) ? word : [])).join(', ');
  return capitalised(text);
}
