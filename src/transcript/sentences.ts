const TITLE = /^[("“]?(?:Mr|Mrs|Ms|Mx|Dr|Dra|Prof|Hon|hon|Cllr|St|Sr|Sra|Mme|Mt|vs|cf|approx|e\.g|i\.e|z\.B)\.$/;
const INITIALS = /^(?:(?:\p{L}\.){2,}|etc\.|Inc\.|Ltd\.|Jr\.)$/u;
/** German writes a date as "14. März". */
const GERMAN_MONTH = /^(?:(?:Jan|Febr)uar|März|April|Mai|Ju[nl]i|August|(?:Sept|Nov|Dez)ember|Oktober)\b/;
const NUMBERING = /^(?:No|Nr|Fig|Art|p|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.$/;

/**
 * Whether a sentence ends between two words. A capital is not required of the next one, as it is by
 * `Intl.Segmenter`, because recognisers often leave it out.
 */
export function endsSentence(word: string, next = ''): boolean {
  if (!/[.?!。？！]["'”’»)\]]{0,3}$/.test(word) || TITLE.test(word) || /^[.?!»]+$/.test(next)) return false;
  if (INITIALS.test(word) || word.endsWith('...')) return !/^[\p{Ll}\d]/u.test(next);
  if (/^\d\d?\.$/.test(word) && GERMAN_MONTH.test(next)) return false;
  return !(NUMBERING.test(word) && /^\d/.test(next));
}

/** The sentences of a text, in order, with single spaces between their words. */
export function splitSentences(text: string): string[] {
  const words = text.match(/\S+/g) ?? [];
  const sentences: string[] = [];
  let first = 0;
  for (const [index, word] of words.entries()) {
    if (index < words.length - 1 && !endsSentence(word, words[index + 1])) continue;
    sentences.push(words.slice(first, index + 1).join(' '));
    first = index + 1;
  }
  return sentences;
}
