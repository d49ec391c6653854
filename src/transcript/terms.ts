import { stemmer as englishStem } from '@orama/stemmers/english';
import { stemmer as frenchStem } from '@orama/stemmers/french';
import { stemmer as germanStem } from '@orama/stemmers/german';
import { stemmer as italianStem } from '@orama/stemmers/italian';
import { stemmer as portugueseStem } from '@orama/stemmers/portuguese';
import { stemmer as spanishStem } from '@orama/stemmers/spanish';
import { stopwords as englishStops } from '@orama/stopwords/english';
import { stopwords as frenchStops } from '@orama/stopwords/french';
import { stopwords as germanStops } from '@orama/stopwords/german';
import { stopwords as italianStops } from '@orama/stopwords/italian';
import { stopwords as portugueseStops } from '@orama/stopwords/portuguese';
import { stopwords as spanishStops } from '@orama/stopwords/spanish';
import type { Language } from '../core/types.ts';

/** Lower case without accents, since recognisers and writers disagree on both. */
export function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replaceAll('ß', 'ss').replaceAll('’', "'");
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
}

export const wordSet = (list: string): Set<string> => new Set(wordsOf(fold(list)));

// Words of talk, and the words with which minutes report it. Neither says what a sentence is about.
const ENGLISH_TALK = `yeah yes yep okay ok oh well just like really actually basically kind sort thing things know think
  mean going get got right also maybe something let one said says say noted explained reported suggested proposed asked
  argued thought thinks mentioned added agreed decided team group whether including covered currently still yet`;

const VOCABULARY: Record<Language, { stem: (word: string) => string; stops: Set<string> }> = {
  en: { stem: englishStem, stops: wordSet(`${englishStops.join(' ')} ${ENGLISH_TALK}`) },
  fr: { stem: frenchStem, stops: wordSet(`${frenchStops.join(' ')} oui bon alors donc dit décidé équipe`) },
  es: { stem: spanishStem, stops: wordSet(`${spanishStops.join(' ')} vale bueno pues dijo decidió equipo`) },
  de: { stem: germanStem, stops: wordSet(`${germanStops.join(' ')} ja gut sagte beschlossen team`) },
  it: { stem: italianStem, stops: wordSet(`${italianStops.join(' ')} allora bene detto deciso gruppo`) },
  pt: { stem: portugueseStem, stops: wordSet(`${portugueseStops.join(' ')} sim então disse decidiu equipa equipe`) },
};

const CONTRACTIONS: [RegExp, string][] = [
  [/\bwon't\b/g, 'will not'],
  [/\bcan(?:'t|not)\b/g, 'can not'],
  [/n't\b/g, ' not'],
  [/\blet ?'s\b/g, 'let us'],
  [/\b(it|that|there|he|she|what|who|here) ?'s\b/g, '$1 is'],
  [/'ll\b/g, ' will'],
  [/'m\b/g, ' am'],
  [/'re\b/g, ' are'],
  [/'ve\b/g, ' have'],
  [/'d\b/g, ' would'],
  [/'s\b/g, ''],
  [/\bgonna\b/g, 'going to'],
  [/\bwanna\b/g, 'want to'],
  [/\b(?:u+[hm]+|erm?|h?mm+(?:-hmm)?)\b[,.]?/g, ''],
];

/** Speech as the cue patterns expect it: folded, contractions written out, and no fillers or stutters. */
export function plainSpeech(text: string, language: Language): string {
  // Some transcripts spell acronyms as L_C_D_.
  let plain = fold(text).replace(/(?<=(?:\b|_)[a-z])_/g, '');
  if (language === 'en') for (const [form, full] of CONTRACTIONS) plain = plain.replace(form, full);
  return plain
    .replace(/['\s]+/g, ' ')
    .replace(/\b([a-z]+(?: [a-z]+)?)(?:,? \1\b)+/g, '$1')
    .trim();
}

export function isStopWord(word: string, language: Language): boolean {
  return VOCABULARY[language].stops.has(word);
}

// Cutting stems short joins "evaluation" with "evaluate" and forgives a misheard ending.
const STEM_LETTERS = 6;
const LONGEST_WORD = 40;

// Minutes put speech in the past or the passive, and a stemmer does not know these forms.
const IRREGULAR_VERBS = new Map(
  `paid:pay sent:send bought:buy sold:sell made:make kept:keep held:hold built:build spent:spend told:tell found:find
  chose:choose chosen:choose wrote:write written:write took:take taken:take gave:give given:give ran:run lost:lose
  met:meet brought:bring broke:break broken:break rose:rise fell:fall grew:grow began:begin shown:show known:know`
    .split(/\s+/)
    .map((pair) => [pair.split(':')[0]!, pair.split(':')[1]!]),
);

export function stemOf(word: string, language: Language): string {
  const regular = (language === 'en' && IRREGULAR_VERBS.get(word)) || word;
  return VOCABULARY[language].stem(regular.slice(0, LONGEST_WORD)).slice(0, STEM_LETTERS);
}

/** The stems of the words that carry meaning in plain speech, in order. */
export function termsOf(plain: string, language: Language): string[] {
  return wordsOf(plain)
    .filter((word) => word.length > 1 && !/^\d/.test(word) && !isStopWord(word, language))
    .map((word) => stemOf(word, language));
}

export function countShared<T>(wanted: Iterable<T>, among: ReadonlySet<T>): number {
  let count = 0;
  for (const value of wanted) if (among.has(value)) count++;
  return count;
}

/** Dice's coefficient. */
export function overlap<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  return (2 * countShared(a, b)) / (a.size + b.size || 1);
}
