import type { Language } from '../core/types.ts';
import type { Meeting, Range } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { wasSaid } from '../evidence/numbers.ts';
import { countShared } from '../transcript/terms.ts';

/** The share of an agenda heading's words that a passage's title must hold to take that heading. */
const AGENDA_MATCH = 0.5;

export const UNTITLED: Record<Language, string> = {
  en: 'Other points',
  fr: 'Autres points',
  es: 'Otros puntos',
  de: 'Weitere Punkte',
  it: 'Altri punti',
  pt: 'Outros pontos',
};

/** The agenda's heading for a passage if one fits, else the writer's title if the speech bears it out. */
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
  return isBorneOut ? drafted.replace(/\.$/, '') : UNTITLED[meeting.language];
}
