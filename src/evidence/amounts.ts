import { REACH } from './judge.ts';
import { around, type Meeting, sentencesAt } from './meeting.ts';
import { figuresOf } from './numbers.ts';

/** A sum of money in digits, with its sign before it or its unit after it. */
const AMOUNT = /[$£€] ?\d(?:[\d,.]*\d)?|\b\d(?:[\d,.]*\d)?(?= (?:euro|dollar|pound|buck)s?\b)/gi;
/** "Two forty" or "twenty-nine ninety-nine". The lookahead lets matches overlap. */
const TWO_PARTS =
  /(?<![\p{L}\d-])(?=((?:\p{L}+ty[ -])?\p{L}+ (?:ten|eleven|twelve|\p{L}+teen|\p{L}+ty(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?))\b)/giu;

/** "Two forty euros" may be 2.40 or 240, and the writer can only guess, so an English sentence gets the spoken words back. */
export function withSpokenAmounts(meeting: Meeting, text: string, citations: readonly number[]): string {
  if (meeting.language !== 'en') return text;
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
