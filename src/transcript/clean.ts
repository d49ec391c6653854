import { evenParts } from '../core/arrays.ts';
import type { Language, Utterance } from '../core/types.ts';
import { splitSentences } from './sentences.ts';

/** A sentence as the models read it. `utterance` is the way back to the transcript. */
export type Sentence = { utterance: number; speaker: string | null; words: string[] };

const MARKS = /\{\w+\}|\[(?:inaudible|crosstalk|laughter|music|applause|silence)[^\]]{0,20}\]|<\w+\/>/gi;
// "Mm-hmm" and "uh-huh" are not here: they mean yes. In other languages "um" and "er" are words.
const ENGLISH_FILLERS =
  /(?<![\p{L}\p{N}'-])(?:[Uu]+[hm]+|[Ee]rm?|[Aa]h|[Hh]m+|(?<!\d )[Mm]m+)(?![\p{L}\p{N}'-])[,:]?/gu;
const ENGLISH_PADDING = /(?<=^|[,.?!] )(?:you know|I mean|like), /gi;
const NUMBER = /^(?:\d|(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|twenty|thirty|forty|fifty)\b)/i;
/** Speech with no punctuation is cut at this many words. */
const LONGEST_SENTENCE = 40;
export const LONGEST_WORD = 60;
const LONGEST_STUTTER = 4;

/** Drops what carries no meaning: marks, fillers and stutters. Short replies stay, since "No." decides things. */
export function cleanWords(text: string, language: Language = 'en'): string[] {
  const unmarked = text
    .replace(MARKS, ' ')
    .replace(/\s+/g, ' ')
    .replace(/ (?=[,.?!](?: |$))/g, '');
  const spoken = language === 'en' ? unmarked.replace(ENGLISH_FILLERS, '').replace(ENGLISH_PADDING, '') : unmarked;
  const words: string[] = [];
  for (const word of spoken.split(' ')) {
    if (/[^,.?!]/.test(word)) words.push(word.slice(0, LONGEST_WORD));
    else if (words.length > 0 && /[.?!]$/.test(word)) words.push(words.pop()!.replace(/[,.?!]*$/, word.at(-1)!));
    if (language === 'en') dropStutter(words);
  }
  return words;
}

export function cleanSentences(utterances: readonly Utterance[], language: Language = 'en'): Sentence[] {
  return utterances.flatMap(({ speaker, text }, utterance) =>
    splitSentences(cleanWords(text, language).join(' '))
      .flatMap((sentence) => evenPieces(sentence.split(' ').filter(Boolean)))
      .map((words) => ({ utterance, speaker, words })),
  );
}

/** When the last few words repeat the few before them, keeps one copy. "Twenty twenty" and "five five" are no stutter. */
function dropStutter(words: string[]): void {
  const same = (a: string, b: string): boolean =>
    a.toLowerCase().replace(/,$/, '') === b.toLowerCase().replace(/[,.?!]$/, '');
  for (let length = 1; length <= LONGEST_STUTTER && 2 * length <= words.length; length++) {
    const [first, second] = [words.slice(-2 * length, -length), words.slice(-length)];
    if (first.every((word, at) => same(word, second[at]!) && !NUMBER.test(word))) {
      words.splice(-2 * length, length + 1, first[0]!.replace(/,$/, '') + (second[0]!.match(/[,.?!]$/)?.[0] ?? ''));
      return;
    }
  }
}

function evenPieces(words: string[]): string[][] {
  return evenParts(words, Math.ceil(words.length / LONGEST_SENTENCE));
}
