import { de, en, es, fr, it, pt } from 'chrono-node';
import type { Language } from '../core/types.ts';
import { fold } from '../transcript/terms.ts';
import { figuresOf } from './numbers.ts';

function calendarNames(language: Language, unit: 'weekday' | 'month'): string[] {
  const format = new Intl.DateTimeFormat(language, { [unit]: 'long', timeZone: 'UTC' });
  // 1 January 2023 was a Sunday, so weekdays are numbered as `Date` numbers them.
  return unit === 'month'
    ? Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2023, month, 1)))
    : Array.from({ length: 7 }, (_, day) => format.format(Date.UTC(2023, 0, 1 + day)));
}

const ORDINAL = `(?:\\d\\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[- ])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin)th)|(?:ten|eleven|twelf|\\w+teen|twentie|thirtie)th)`;
const COUNT = `(?:\\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|\\w+teen|(?:twenty|thirty|forty|sixty|ninety)(?:[- ]\\w+)?|(?:a )?couple(?: of)?|(?:a )?few)`;
const SPAN = '(?:hour|day|week|fortnight|month)s?';

/** The phrases that name a time, given the language's weekdays and months, and the words that may lead into one. */
const GRAMMARS: Record<Language, (day: string, month: string) => { lead: string; times: string[] }> = {
  en: (day, month) => {
    const date = `(?:${month} (?:the )?(?:${ORDINAL}|\\d\\d?)|(?:the )?(?:${ORDINAL}|\\d\\d?) (?:of )?${month})(?:,? 20\\d\\d)?`;
    const part = '(?: (?:morning|afternoon|evening|night|lunchtime))?';
    return {
      lead: 'by|before|on|until|till|for|no later than|first thing|later|early|late|sometime',
      times: [
        `(?:${day},? )?${date}`,
        `(?:(?:this|next|a week on) )?${day}(?: the ${ORDINAL}| week| next week| or ${day})?${part}`,
        `(?:the day after )?tomorrow${part}|today(?: or tomorrow)?|tonight|this (?:morning|afternoon|evening)|in the morning`,
        `(?:at )?(?:the )?(?:end|start|beginning|middle) of (?:the |this |next )?(?:day|today|week|month|quarter|year|sprint|${month})`,
        `(?:in|within|over) the (?:next|coming|upcoming) (?:${COUNT} )?${SPAN}(?: or (?:two|so))?`,
        `(?:in|within) (?:about )?(?:${COUNT}|the) (?:working |business )?${SPAN}`,
        `(?:this|next) (?:week(?:end)?|month|quarter|sprint)|(?:the )?week after(?: next)?|the week of the ${ORDINAL}|(?:at|over) the weekend`,
        `(?:at |in )?(?:the |our )?next (?:\\w+ )?(?:meeting|call)|(?<=(?:by|before|for) )next time`,
        `(?:right )?after (?:this|the) (?:call|meeting)|as soon as (?:possible|(?:I|we|you) can)|asap|right away|straight away`,
        `(?<=(?:by|before|on|until) )the ${ORDINAL}(?! (?!and|so|at|if|then|or|to|as|I|please)\\w)`,
        `(?<=(?:by|before|until) )(?:${month}|noon|midday|lunch(?:time)?|close of \\w+|the (?:meeting|weekend)|\\d\\d?(?::\\d\\d)? ?[ap]m)|in ${month}`,
      ],
    };
  },
  fr: (day, month) => ({
    lead: "avant|pour|d['’]ici(?: à)?|dès|au plus tard",
    times: [
      `(?:le )?(?:${day} )?(?:\\d\\d?(?:er)?|[\\p{L}-]+(?<=(?:le|${day}) [\\p{L}-]+)) ${month}`,
      `${day}(?: prochain| matin| soir)?|(?:après-)?demain(?: matin| soir)?|aujourd['’]hui|ce soir|cet après-midi`,
      `cette semaine|la semaine prochaine|le mois prochain|(?:la )?fin (?:du mois|de (?:la )?semaine|${month})`,
      `(?:dans|sous|d['’]ici) \\S+ (?:jours|semaines?|mois)|la prochaine réunion`,
    ],
  }),
  es: (day, month) => ({
    lead: 'antes del?|para|hasta|a más tardar',
    times: [
      `(?:el )?(?:${day},? )?[\\p{L}\\d]+ de ${month}`,
      `(?:el |este )?(?:próximo )?${day}(?: que viene)?|(?<!la |esta )(?:pasado )?mañana|hoy|esta (?:tarde|noche|semana)`,
      `la (?:semana que viene|próxima (?:semana|reunión))|fin(?:ales)? de (?:mes|semana|${month})`,
      `(?:en|dentro de) \\S+ (?:días|semanas?|mes(?:es)?)`,
    ],
  }),
  de: (day, month) => ({
    lead: 'bis(?: zum| spätestens)?|am|vor dem|spätestens',
    times: [
      `(?:${day},? (?:de[mn] )?)?(?:\\d\\d?\\.|\\p{L}+ten) ${month}`,
      `(?:nächsten |kommenden )?${day}|(?<!guten |heute )(?:über)?morgen(?: früh)?|heute(?: abend| nachmittag)?`,
      `(?:diese|nächste)r? Woche|Ende (?:der Woche|des Monats|${month})|in \\S+ (?:Tagen|Wochen?|Monaten)`,
    ],
  }),
  it: (day, month) => ({
    lead: 'entro|per|prima d(?:i|el)',
    times: [
      `(?:il )?(?:${day} )?(?:\\d\\d?|\\p{L}+(?<=(?:il|${day}) \\p{L}+)) ${month}`,
      `${day}(?: prossimo)?|(?:dopo)?domani|oggi|stasera|questa settimana|la (?:prossima (?:settimana|riunione)|settimana prossima)`,
      `(?:la )?fine (?:del mese|mese|${month})|(?:tra|fra|entro) \\S+ (?:giorni|settiman[ae]|mes[ei])`,
    ],
  }),
  pt: (day, month) => ({
    lead: 'até(?: ao?| à| o)?|antes d[eoa]|para|n[ao]',
    times: [
      `(?:dia )?[\\p{L}\\d]+ de ${month}`,
      `(?:próxim[ao] )?${day}|(?<=até |na )(?:terça|quarta|quinta|sexta)|(?:depois de )?amanhã|hoje|esta (?:tarde|noite|semana)`,
      `próxima (?:semana|reunião)|semana que vem|(?:fim|final) d[oae] (?:mês|semana|${month})`,
      `(?:em|dentro de|daqui a) \\S+ (?:dias|semanas?|meses)`,
    ],
  }),
};

const patterns = new Map<Language, RegExp>();

export type TimePhrase = {
  words: string;
  index: number;
  /** Led by a word such as "by" or "before". */
  led: boolean;
};

/** The phrases of a sentence that could be a deadline, word for word. */
export function timePhrases(sentence: string, language: Language): TimePhrase[] {
  let pattern = patterns.get(language);
  if (!pattern) {
    const anyOf = (unit: 'weekday' | 'month') => `(?:${calendarNames(language, unit).join('|')})`;
    const { lead, times } = GRAMMARS[language](anyOf('weekday'), anyOf('month'));
    pattern = new RegExp(`(?<![\\p{L}\\d])((?:${lead}) ){0,2}(?:${times.join('|')})(?![\\p{L}\\d]|['’]s)`, 'giu');
    patterns.set(language, pattern);
  }
  return [...sentence.matchAll(pattern)].map(({ 0: words, 1: lead, index }) => ({ words, index, led: !!lead }));
}

const PARSERS = { en: en.casual, fr: fr.casual, es: es.casual, de: de.casual, it: it.casual, pt: pt.casual };
// People disagree on which day "next Friday" is, and "in a few days" names none.
const AMBIGUOUS =
  /\b(?:next|or|few|couple|about|after(?! tomorrow)|day week|week on|week of|prochaine?|proxim[oa]|viene|vem|nachste[nr]?|kommenden|prossim[oa]|ou|oder)\b|day week|\d\/\d/;
const MONTH_END = /\b(?:end of|fin(?:e|al|ales)?|fim|ende)\b/;
const THIS_MONTH = /\b(?:(?:the|this|of) month|mois|mes|mese|monats)$/;
const DAY_MS = 86_400_000;

/** The day that a deadline names, as YYYY-MM-DD, or null when the meeting's date leaves it open. */
export function dateOf(due: string, meetingDate: string, language: Language): string | null {
  const words = fold(due);
  if (AMBIGUOUS.test(words)) return null;
  const today = new Date(`${meetingDate}T00:00Z`);
  const [year, thisMonth] = [today.getUTCFullYear(), today.getUTCMonth()];
  const named = (unit: 'weekday' | 'month') =>
    calendarNames(language, unit).findIndex((name) => new RegExp(`\\b${fold(name)}\\b`).test(words));
  const [month, weekday] = [named('month'), named('weekday')];
  const [day, statedYear] = figuresOf(due, language).map(({ value }) => value);
  const checked = (time: number, dayOfMonth?: number): string | null => {
    const date = new Date(time);
    const days = (time - today.getTime()) / DAY_MS;
    // A date said without its year and far ahead is more likely one just past.
    if (!(days >= 0 && days < (statedYear ? 3650 : 300)) || (weekday >= 0 && date.getUTCDay() !== weekday)) return null;
    return dayOfMonth === undefined || date.getUTCDate() === dayOfMonth ? date.toISOString().slice(0, 10) : null;
  };
  const monthYear = statedYear ?? (month < thisMonth ? year + 1 : year);

  if (MONTH_END.test(words) && month >= 0) return checked(Date.UTC(monthYear, month + 1, 0));
  if (MONTH_END.test(words) && THIS_MONTH.test(words)) return checked(Date.UTC(year, thisMonth + 1, 0));
  if (month >= 0) return day === undefined ? null : checked(Date.UTC(monthYear, month, day), day);
  if (day !== undefined && new RegExp(`\\bthe ${ORDINAL}`).test(words)) {
    return checked(Date.UTC(year, day < today.getUTCDate() ? thisMonth + 1 : thisMonth, day), day);
  }
  if (weekday >= 0) {
    const days = (weekday - today.getUTCDay() + 7) % 7;
    return days === 0 ? null : checked(today.getTime() + days * DAY_MS);
  }
  // A week or month without a count, as in "this week", is a span and no day.
  if (day === undefined && /(?<!\ba )\b(?:week|month|quarter|year|semaine|semana|woche|settimana|mois|mes)/.test(words))
    return null;
  if (/\b(?:working|business|hours?|in the morning)\b/.test(words)) return null;

  // Local noon in and local fields out, so that the machine's time zone cancels.
  const start = PARSERS[language].parse(due, new Date(year, thisMonth, today.getUTCDate(), 12))[0]?.start;
  if (!start || !(start.isCertain('day') || /\b(?:this|cet?|esta|stasera)\b/.test(words))) return null;
  // chrono reads the Spanish and Portuguese for "the day after tomorrow" as tomorrow.
  if (/\b(?:pasado manana|depois de amanha)\b/.test(words)) return checked(today.getTime() + 2 * DAY_MS);
  return checked(Date.UTC(start.get('year')!, start.get('month')! - 1, start.get('day')!));
}
