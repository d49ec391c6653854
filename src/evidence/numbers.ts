import * as german from 'n2words/de-DE';
import * as english from 'n2words/en-US';
import * as spanish from 'n2words/es-ES';
import * as french from 'n2words/fr-FR';
import * as italian from 'n2words/it-IT';
import * as portuguese from 'n2words/pt-PT';
import type { Language } from '../core/types.ts';
import { fold, wordsOf } from '../transcript/terms.ts';

type Spelling = {
  speller: { toCardinal(value: number): string; toOrdinal(value: number): string };
  and: string;
  point: string;
  /** Words that multiply what comes before them. */
  scales: Record<string, number>;
  /** Forms that the speller does not write. */
  variants?: Record<string, number>;
};

const SPELLINGS: Record<Language, Spelling> = {
  en: {
    speller: english,
    and: 'and',
    point: 'point',
    scales: { dozen: 12, k: 1e3, hundred: 100, thousand: 1e3, grand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 },
    variants: { nought: 0 },
  },
  fr: {
    speller: french,
    and: 'et',
    point: 'virgule',
    scales: { cent: 100, cents: 100, mille: 1e3, million: 1e6, millions: 1e6, milliard: 1e9, milliards: 1e9 },
    variants: { une: 1, quatrevingt: 80, septante: 70, huitante: 80, nonante: 90 },
  },
  es: {
    speller: spanish,
    and: 'y',
    point: 'coma',
    scales: { mil: 1e3, millon: 1e6, millones: 1e6 },
    variants: { un: 1, una: 1, veintiun: 21, ciento: 100 },
  },
  de: {
    speller: german,
    and: 'und',
    point: 'komma',
    scales: { hundert: 100, tausend: 1e3, million: 1e6, millionen: 1e6, milliarde: 1e9, milliarden: 1e9 },
    variants: { ein: 1, eine: 1, zwo: 2 },
  },
  it: {
    speller: italian,
    and: 'e',
    point: 'virgola',
    scales: { cento: 100, mille: 1e3, mila: 1e3, milione: 1e6, milioni: 1e6, miliardo: 1e9, miliardi: 1e9 },
    variants: { un: 1, una: 1 },
  },
  pt: {
    speller: portuguese,
    and: 'e',
    point: 'virgula',
    scales: { mil: 1e3, milhao: 1e6, milhoes: 1e6, bilhao: 1e9, bilhoes: 1e9 },
    variants: { uma: 1, duas: 2, quatorze: 14, dezesseis: 16, dezessete: 17, dezenove: 19, cento: 100 },
  },
};

/** Number words, run together without spaces or hyphens, and their values. */
type Lexicon = { values: Map<string, number>; scales: Map<string, number> };
const lexicons = new Map<Language, Lexicon>();

function lexiconOf(language: Language): Lexicon {
  const known = lexicons.get(language);
  if (known) return known;
  const { speller, scales, variants = {} } = SPELLINGS[language];
  const values = new Map(Object.entries(variants));
  const learn = (spelled: string, value: number) => values.set(wordsOf(fold(spelled)).join(''), value);
  for (let value = 0; value < 100; value++) {
    learn(speller.toCardinal(value), value);
    if (value === 0) continue;
    learn(speller.toOrdinal(value), value);
    if (language === 'de') learn(`${speller.toOrdinal(value)}n`, value);
  }
  // These two have a word of its own for each hundred, in both genders.
  for (let value = 100; value < 1000 && (language === 'es' || language === 'pt'); value += 100) {
    learn(speller.toCardinal(value), value);
    learn(speller.toCardinal(value).replace(/os$/, 'as'), value);
  }
  const lexicon = { values, scales: new Map(Object.entries(scales)) };
  lexicons.set(language, lexicon);
  return lexicon;
}

function tokensOf(text: string, language: Language): string[] {
  let folded = fold(text)
    .replace(/(?<=\d)[:.h]00\b/g, '')
    .replace(/(?<=\d) ?k\b/g, ` ${SPELLINGS[language].speller.toCardinal(1000).replace(/^(one |ein)/, '')}`)
    .replace(/\b(?:per|pour|por) ?(?:cento?|ciento)\b/g, '%');
  if (language === 'en') folded = folded.replace(/(?<=\d)m\b/g, ' million').replace(/(?<=\d)bn\b/g, ' billion');
  else folded = folded.replace(/(?<=\b\d{1,3})\s(?=\d{3}\b)/g, '');
  if (language === 'de') folded = folded.replace(/hundert|tausend/g, ' $& ');
  if (language === 'it') folded = folded.replace(/cento(?=tt)/g, 'centoo').replace(/cento|mille|mila/g, ' $& ');
  return folded.match(/\d+(?:[.,]\d+)*|\p{L}+|[,.;:?!]/gu) ?? [];
}

/** The value of "4,200" or "2.5". A version or date such as "0.7.5" gives its parts. */
function digitValues(token: string, language: Language): number[] {
  const grouped = language === 'en' ? /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/ : /^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/;
  const bare = grouped.test(token) ? token.replaceAll(language === 'en' ? ',' : '.', '') : token;
  const parts = bare.split(/[.,]/);
  return parts.length > 2 ? parts.map(Number) : [Number(parts.join('.'))];
}

export type Figure = {
  value: number;
  /** Written with digits. */
  digits: boolean;
  /** Follows the previous figure directly, like "fifty" in "twelve fifty". */
  joined: boolean;
};

const LONGEST_SPELLING = 4;
// Alone, these are not numbers.
const NEEDS_COUNT = new Set(['k', 'grand', 'cents']);

/** Every number in a text, whether in words or digits. */
export function figuresOf(text: string, language: Language): Figure[] {
  const { values, scales } = lexiconOf(language);
  const { and, point } = SPELLINGS[language];
  const tokens = tokensOf(text, language);
  const figures: Figure[] = [];
  let at = 0;

  const takeSmall = (): number | undefined => {
    for (let length = Math.min(LONGEST_SPELLING, tokens.length - at); length > 0; length--) {
      const value = values.get(tokens.slice(at, at + length).join(''));
      if (value === undefined) continue;
      at += length;
      return value;
    }
    return undefined;
  };

  /** Reads on from a number's first part: "two" + "thousand five hundred and six", or + "point five million". */
  const takeRest = (first: number): number => {
    let [total, group] = [0, first];
    for (;;) {
      const before = at;
      const scale = scales.get(tokens[at] ?? '');
      if (scale) {
        at++;
        if (scale < 1000) group = (group || 1) * scale;
        else [total, group] = total < scale ? [(total + group || 1) * scale, 0] : [total + group * scale, 0];
      } else if (tokens[at] === and && total > 0 && group === 0 && scales.get(tokens[at + 1] ?? '') === 100) {
        at++;
      } else if (tokens.slice(at, at + 3).join(' ') === 'and a half') {
        at += 3;
        group += 0.5;
      } else if (tokens[at] === point) {
        at++;
        let decimals = '';
        for (let part = takeSmall(); part !== undefined; part = takeSmall()) decimals += part;
        if (decimals === '') return total + group;
        group += Number(`0.${decimals}`);
      } else {
        if (tokens[at] === and) at++;
        const next = total + group >= 100 && group % 100 === 0 ? takeSmall() : undefined;
        // In "two hundred and three hundred" the second figure is no part of the first.
        if (next === undefined || (group > 0 && scales.get(tokens[at] ?? '') === 100)) {
          at = before;
          return Number((total + group).toPrecision(15));
        }
        group += next;
      }
    }
  };

  let lastEnd = -1;
  while (at < tokens.length) {
    const [token, joined] = [tokens[at]!, at === lastEnd];
    const digits = /^\d/.test(token);
    const parts = digits
      ? digitValues(tokens[at++]!, language)
      : [scales.has(token) && !NEEDS_COUNT.has(token) ? 0 : takeSmall()];
    for (const [index, part] of parts.entries()) {
      if (part === undefined) at++;
      else {
        figures.push({
          value: index === parts.length - 1 ? takeRest(part) : part,
          digits,
          joined: joined || index > 0,
        });
        lastEnd = at;
      }
    }
  }
  return figures;
}

/** The values that speech can be taken to mean: "twelve fifty" is also 12.50 and 1250. */
export function valuesHeard(text: string, language: Language): Set<number> {
  // "Two oh six" is 206.
  const figures = figuresOf(language === 'en' ? text.replace(/(?<=\w )oh(?= \w)/g, 'zero') : text, language);
  const values = new Set(figures.map(({ value }) => value));
  let run: number[] = [];
  for (const { value, joined } of figures) {
    run = joined && Number.isInteger(value) ? [...run.slice(-4), value] : [value];
    for (let start = 0; start < run.length - 1 && run.every(Number.isInteger); start++) {
      const [first, rest] = [run[start], run.slice(start + 1).join('')];
      values.add(Number(`${first}${rest}`));
      // "Nine, nine" is a stutter, and no 9.9.
      if (first !== run[start + 1]) values.add(Number(`${first}.${rest}`));
    }
  }
  if (language === 'en' && /\b(?:both|couple|pair|twice|fortnight)\b/i.test(text)) values.add(2);
  if (language === 'en' && /\bhalf (?:past|an hour)\b/i.test(text)) values.add(30);
  return values;
}

/** The values that a written sentence asserts. "One" and "first" in words are too often not counts. */
export function valuesStated(text: string, language: Language): number[] {
  return figuresOf(text, language)
    .filter(({ value, digits }) => digits || value > 1)
    .map(({ value }) => value);
}

/** Speakers say a scale once: in "thirty-one thousand against twenty-two", 22,000 was said. */
export function wasSaid(value: number, heard: ReadonlySet<number>): boolean {
  if (heard.has(value)) return true;
  // "Eighteen fifty" is 18.50 or 1,850, and never 18,500.
  const isInPairs = (bare: number): boolean => !Number.isInteger(bare) && heard.has(Math.round(bare * 100));
  return [1e3, 1e6, 1e9].some(
    (scale) =>
      heard.has(value / scale) &&
      !isInPairs(value / scale) &&
      [...heard].some((other) => other >= scale && other < scale * 1000),
  );
}
