import { InputError } from '../core/errors.ts';

export const MAX_BYTES = 64 * 2 ** 20;
const MAX_WORDS = 500_000;

export function checkSize(bytes: number, state = ''): void {
  if (bytes > MAX_BYTES)
    throw new InputError(`The file is over the limit of 64 MiB${state}. Split it into separate meetings.`);
}

export function checkWords(words: number): void {
  if (words > MAX_WORDS)
    throw new InputError('The transcript is over the limit of 500,000 words. Split it into separate meetings.');
}

/** Refuses, before it is parsed, text that is sure to be too long. Words in lower case are nearly all speech. */
export function checkBulk(text: string, json: boolean): void {
  // JSON and scrolling captions hold each word several times over.
  const copies = json || text.includes('><c>') ? 5 : 1.3;
  checkWords(countUpTo(/ [a-z]/g, text, MAX_WORDS * copies) / copies);
  if (!json) checkWords(countUpTo(/\n/g, text, MAX_WORDS * 5) / 5);
}

function countUpTo(pattern: RegExp, text: string, most: number): number {
  let count = 0;
  while (count <= most && pattern.test(text)) count++;
  return count;
}
