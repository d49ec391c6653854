import { InputError } from '../core/errors.ts';

export const MAX_BYTES = 64 * 2 ** 20;
const MAX_WORDS = 500_000;
const MOST_LINES_A_WORD = 5;

export function checkSize(bytes: number, state = ''): void {
  if (bytes > MAX_BYTES)
    throw new InputError(`The file is over the limit of 64 MiB${state}. Split it into separate meetings.`);
}

export function checkWords(words: number): void {
  if (words > MAX_WORDS)
    throw new InputError('The transcript is over the limit of 500,000 words. Split it into separate meetings.');
}

/** Refuses, before it is cut up, text with more lines than any layout needs for the most words. */
export function checkLines(text: string): void {
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) checkWords(++lines / MOST_LINES_A_WORD);
}
