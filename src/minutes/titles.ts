import type { Meeting, Range } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { wasSaid } from '../evidence/numbers.ts';
import { countShared } from '../transcript/terms.ts';

/** The share of an agenda heading's words that a passage's title must hold to take that heading. */
const AGENDA_MATCH = 0.5;
const KEYWORDS = 3;

/** The agenda's heading for a passage if one fits, else the writer's title if the speech bears it out, else its keywords. */
export function topicTitle(
  meeting: Meeting,
  { start, end }: Range,
  drafted: string,
  agenda: readonly string[],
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
  return isBorneOut ? drafted.replace(/\.$/, '') : keywords(meeting, lines);
}

function keywords(meeting: Meeting, lines: Meeting['lines']): string {
  const counts = new Map<string, number>();
  for (const word of lines.flatMap(({ sentences }) =>
    sentences.flatMap(({ text }) => text.match(/\p{L}{4,}/gu) ?? []),
  )) {
    if (claimOf(meeting, word).terms.size > 0) counts.set(word, (counts.get(word) ?? 0) + word.length);
  }
  const text = [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, KEYWORDS)
    .map(([word]) => word)
    .join(', ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}
