import { stripVTControlCharacters } from 'node:util';

/** One line of composed characters, without control codes or doubled spaces. */
export function tidy(text: string): string {
  return (text.includes('\x1b') ? stripVTControlCharacters(text) : text)
    .replace(/[^\P{Cc}\s]|[\u200b\u2060\ufeff]/gu, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .normalize();
}

/** The number of words in tidy text. */
export function countWords(text: string): number {
  let count = text ? 1 : 0;
  for (let at = text.indexOf(' '); at >= 0; at = text.indexOf(' ', at + 1)) count++;
  return count;
}

/** Lower-case words without accents or punctuation, for comparing names and passages. */
export function plainWords(text: string): string[] {
  const bare = text.normalize('NFD').replace(/\p{M}/gu, '');
  return bare.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A pattern that matches a whole string equal, in any case, to one of the phrases between commas. */
export function oneOf(phrases: string): RegExp {
  return new RegExp(`^(?:${phrases.trim().replace(/,\s+/g, '|')})$`, 'iu');
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
