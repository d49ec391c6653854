import { plainWords } from './words.ts';

const MONTHS = [
  'jan january janvier enero januar gennaio janeiro',
  'feb february fevrier febrero februar febbraio fevereiro',
  'mar march mars marzo marz marco',
  'apr april avril abril aprile',
  'may mai mayo maggio maio',
  'jun june juin junio juni giugno junho',
  'jul july juillet julio juli luglio julho',
  'aug august aout agosto',
  'sep sept september septembre septiembre settembre setembro',
  'oct october octobre octubre oktober ottobre outubro',
  'nov november novembre noviembre novembro',
  'dec december decembre diciembre dezember dicembre dezembro',
].map((names) => names.split(' '));

const YEAR_FIRST = /(?<!\d)((?:19|20)\d\d)([-/._]?)(\d\d)\2(\d\d)(?:\d{4}|\d{6})?(?!\d)/g;
const YEAR_LAST = /(?<!\d)(\d\d?)([-/._])(\d\d?)\2((?:19|20)\d\d)(?!\d)/;
const IN_WORDS =
  /\b(?:(\d\d?)(?:st|nd|rd|th|er)? (?:de |of )?([a-z]+)|([a-z]+) (\d\d?)(?:st|nd|rd|th)?) (?:de )?((?:19|20)\d\d)\b/;

/** YYYY-MM-DD, or null if the calendar has no such day. */
function toDate(year: number, month: number, day: number): string | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : null;
}

/** The first complete date in these lines. One such as 03/04/2025 could be either of two, so it is only reported. */
export function findDate(lines: string[]): { date: string | null; ambiguous?: string } {
  let ambiguous: string | undefined;
  for (const line of lines.map((each) => each.slice(0, 300))) {
    const dates = [...line.matchAll(YEAR_FIRST)].map(([, year, , month, day]) =>
      toDate(Number(year), Number(month), Number(day)),
    );
    const words = IN_WORDS.exec(plainWords(line).join(' '));
    if (words) {
      const month = MONTHS.findIndex((names) => names.includes(words[2] ?? words[3]!)) + 1;
      dates.push(toDate(Number(words[5]), month, Number(words[1] ?? words[4])));
    }
    const numeric = YEAR_LAST.exec(line);
    if (numeric) {
      const [first, second, year] = [Number(numeric[1]), Number(numeric[3]), Number(numeric[4])];
      const readings = new Set([toDate(year, second, first), toDate(year, first, second)].filter(Boolean));
      if (readings.size > 1) ambiguous ??= numeric[0];
      else dates.push(...readings);
    }
    const date = dates.find(Boolean);
    if (date) return { date };
  }
  return { date: null, ambiguous };
}
