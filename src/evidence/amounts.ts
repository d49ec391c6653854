import { REACH } from './judge.ts';
import { around, type Meeting, sentencesAt } from './meeting.ts';
import { figuresOf } from './numbers.ts';

/** A sum of money in digits, with its sign before it or its unit after it. */
const AMOUNT = /[$£€] ?\d(?:[\d,.]*\d)?|\b\d(?:[\d,.]*\d)?(?= (?:euro|dollar|pound|buck)s?\b)/gi;
/** "Two forty" or "twenty-nine ninety-nine". The lookahead lets matches overlap. */
const TWO_PARTS =
  /(?<![\p{L}\d-])(?=((?:\p{L}+ty[ -])?\p{L}+ (?:ten|eleven|twelve|\p{L}+teen|\p{L}+ty(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?))\b)/giu;

const CURRENCIES = [
  { sign: '$', unit: 'dollar', said: /\$|\b(?:dollars?|bucks?|usd|cents?)\b/i },
  { sign: '£', unit: 'pound', said: /£|\b(?:pounds?|quid|gbp|pence|sterling)\b/i },
  { sign: '€', unit: 'euro', said: /€|\b(?:euros?|eur)\b/i },
];

/** An English sentence whose sums of money say no more than the speech did. */
export function withSpokenAmounts(meeting: Meeting, text: string, citations: readonly number[]): string {
  return meeting.language === 'en' ? withSaidCurrencies(meeting, withSpokenReadings(meeting, text, citations)) : text;
}

/** People leave out the currency that they all use, and the writer puts in any. */
function withSaidCurrencies({ lines }: Meeting, text: string): string {
  const isSaid = (said: RegExp): boolean => lines.some(({ sentences }) => sentences.some((own) => said.test(own.text)));
  return CURRENCIES.filter(({ said }) => said.test(text) && !isSaid(said)).reduce(
    (rest, { sign, unit }) => rest.replace(new RegExp(`[${sign}] ?(?=\\d)| ${unit}s\\b`, 'gi'), ''),
    text,
  );
}

/** "Two forty euros" may be 2.40 or 240, and the writer can only guess, so the sentence gets the spoken words back. */
function withSpokenReadings(meeting: Meeting, text: string, citations: readonly number[]): string {
  const speech = sentencesAt(meeting, around(meeting, citations, REACH.number))
    .map((said) => said.text)
    .join(' ');
  const valuesOf = (words: string): number[] => figuresOf(words, 'en').map(({ value }) => value);
  return text.replace(AMOUNT, (amount) => {
    const [value] = valuesOf(amount);
    if (valuesOf(speech).includes(value!)) return amount;
    const isReading = (words: string): boolean => {
      const [first, second, ...more] = valuesOf(words);
      return more.length === 0 && [`${first}${second}`, `${first}.${second}`].map(Number).includes(value!);
    };
    const spoken = [...speech.matchAll(TWO_PARTS)].map(([, words]) => words!).find(isReading);
    return spoken?.toLowerCase() ?? amount;
  });
}
