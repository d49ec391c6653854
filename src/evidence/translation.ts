import type { Language } from '../core/types.ts';
import { fold, plainSpeech, wordsOf } from '../transcript/terms.ts';
import { cuePattern } from './cues.ts';
import type { Meeting } from './meeting.ts';
import { valuesStated } from './numbers.ts';
import { type Mention, mentionsIn, TITLES } from './people.ts';

/** What can be compared between two languages without knowing either. */
type Facts = { words: Set<string>; names: string[]; inOrder: string; negated: boolean; contrary: boolean };

/**
 * A test of whether a translation keeps a checked sentence's names, numbers, days, months and negation.
 * It errs towards refusing, and it cannot tell whether the other words mean the same.
 */
export function translationCheck(meeting: Meeting, language: Language): (text: string, translation: string) => boolean {
  const before = factReader(meeting, meeting.language);
  const after = factReader(meeting, language);
  // "Not approved" may become "rejeté", but "not cancelled" must not become "annulé".
  const keeps = (one: Facts, other: Facts): boolean =>
    one.names.every((name) => other.words.has(name)) &&
    (!one.negated || other.negated || (other.contrary && !one.contrary));
  return (text, translation) => {
    const [original, translated] = [before(text), after(translation)];
    return (
      translated.words.size > 0 &&
      // A weak model hands a sentence back as it was. A heading such as "Budget" may rightly stay the same.
      (text !== translation || original.words.size < 3) &&
      original.inOrder === translated.inOrder &&
      keeps(original, translated) &&
      keeps(translated, original)
    );
  };
}

const opens = ({ before }: Mention): boolean => /(?:^|[.:;?!] )["“«'¿¡]? ?$/.test(before);

function factReader(meeting: Meeting, language: Language): (text: string) => Facts {
  const calendar = calendarWords(language);
  // "May" and "March" are months only with their capital.
  const dateWords = new RegExp(`(?<!\\p{L})(${calendar.join('|')})s?(?!\\p{L})`, language === 'en' ? 'gu' : 'giu');
  const spokenNames = new Set(
    meeting.lines
      .flatMap(({ sentences }) => sentences.flatMap(({ mentions }) => mentions))
      .filter((mention) => meeting.language !== 'de' && !opens(mention))
      .map(({ name }) => fold(name)),
  );
  const isName = (mention: Mention): boolean => {
    const name = fold(mention.name);
    if (TITLES.has(name)) return false;
    if (meeting.attendees.has(name)) return true;
    if (meeting.commonWords.has(name)) return false;
    // A capital marks no name at the start of a sentence, nor anywhere in German.
    return spokenNames.has(name) || (language !== 'de' && !opens(mention));
  };
  return (text) => {
    const dates = [...text.matchAll(dateWords)].map(([, word]) =>
      calendar.findIndex((known) => fold(known) === fold(word!)),
    );
    const rest = text.replace(dateWords, '_');
    const mentions = mentionsIn(rest, meeting.roster, language);
    const speakers = mentions.filter(({ labels }) => labels.length > 0).map(({ labels }) => labels);
    const plain = plainSpeech(text, language);
    return {
      words: new Set(wordsOf(fold(text))),
      names: mentions.filter((mention) => mention.labels.length === 0 && isName(mention)).map(({ name }) => fold(name)),
      // Order counts: "from the 3rd to the 10th", "Ana reports to Bo".
      inOrder: JSON.stringify([speakers, dates, valuesStated(rest, language)]),
      negated: cuePattern('not', language).test(plain),
      contrary: cuePattern('contrary', language).test(plain),
    };
  };
}

/** The weekdays and then the months, in the same order for every language. */
function calendarWords(language: Language): string[] {
  const names = (count: number, options: Intl.DateTimeFormatOptions, date: (at: number) => Date): string[] =>
    Array.from({ length: count }, (_, at) => date(at).toLocaleDateString(language, options));
  return [
    ...names(7, { weekday: 'long' }, (at) => new Date(2024, 0, at + 1)),
    ...names(12, { month: 'long' }, (at) => new Date(2024, at, 1)),
  ];
}
