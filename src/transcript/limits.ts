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

/** Refuses, before it is parsed, text that is too long even if most of it is names, times and empty lines. */
export function checkBulk(text: string): void {
  const pattern = /\S+|\n/g;
  let pieces = 0;
  while (pattern.test(text)) checkWords(++pieces / 8);
}
