import { countShared, fold, plainSpeech, stemOf, wordsOf } from '../transcript/terms.ts';
import { cuePattern } from './cues.ts';
import { around, type Claim, claimOf, type Line, type Meeting } from './meeting.ts';
import { flipsNegation } from './negation.ts';
import { valuesStated, wasSaid } from './numbers.ts';
import { type Mention, NOT_A_PERSON, TITLES } from './people.ts';

export type Fault = 'name' | 'number' | 'negation' | 'unsupported';

export type Verdict = {
  stands: boolean;
  /** The share of the sentence's terms that were said, from 0 to 1. Those only beside the citations count half. */
  support: number;
  fault: Fault | null;
};

const LEAST_SUPPORT = 0.34;
/** How far "beside" reaches, in words. A subject is named once and then called "it" for a long while. */
export const REACH = { term: 40, number: 40, speaker: 25, name: 200 };

/** What the writer makes of "nine, nine, nine". A version's parts are checked one by one, so each would pass. */
const STUTTERED = /(?<![\d.])(\d+)(?:\.\1){2,}(?!\.?\d)/g;

/** Whether the cited speech bears a sentence out, and if not, why. */
export function judge(meeting: Meeting, text: string, citations: readonly number[]): Verdict {
  const claim = claimOf(meeting, text);
  const within = (words: number) => around(meeting, citations, words).map((index) => meeting.lines[index]!);
  const cited = within(0);
  const support = (coverage(claim, cited) + coverage(claim, within(REACH.term))) / 2;
  const verdict = (fault: Fault | null): Verdict => ({ stands: fault === null, support, fault });

  if (support < LEAST_SUPPORT) return verdict('unsupported');
  const nameSaid = (mention: Mention) =>
    mention.labels.length > 0
      ? isPresent(meeting, claim, mention, within)
      : !isName(meeting, mention) || wasNamed(meeting, mention, within(REACH.name));
  if (!claim.mentions.every(nameSaid)) return verdict('name');

  const near = within(REACH.number);
  const heard = new Set(near.flatMap(({ values }) => [...values]));
  // The 2 of "Speaker 2" is no figure.
  for (const { name, labels } of claim.mentions) {
    if (labels.length > 0) for (const value of valuesStated(name, meeting.language)) heard.add(value);
  }
  if (!claim.values.every((value) => wasSaid(value, heard))) return verdict('number');
  const isWritten = (figure: string): boolean =>
    near.some(({ sentences }) => sentences.some((said) => said.text.includes(figure)));
  if (!(text.match(STUTTERED) ?? []).every(isWritten)) return verdict('number');
  return verdict(flipsNegation(meeting, claim, citations) ? 'negation' : null);
}

function coverage({ terms, values }: Claim, lines: Line[]): number {
  const said =
    [...terms].filter((term) => lines.some((line) => line.terms.has(term))).length +
    values.filter((value) => lines.some((line) => line.values.has(value))).length;
  return said / Math.max(terms.size + values.length, 1);
}

/** Whether a capital marks a name. It need not at the start of a sentence, nor anywhere in German. */
function isName({ language, attendees, commonWords }: Meeting, { name, before, after }: Mention): boolean {
  if (TITLES.has(fold(name))) return false;
  if (attendees.has(fold(name)) || /\b(?:Herrn?|Frau) $/.test(before)) return true;
  const opens = /(?:^|[.:?!] )["“'¿]?$/.test(before);
  if (!opens) return language !== 'de' || CALENDAR_DE.test(name);
  if (NOT_A_PERSON.test(fold(name))) return false;
  const next = plainSpeech(after.replace(/^ \p{Lu}\S*/u, ''), language);
  if (cuePattern('reports', language).test(next)) return true;
  // "Priya will…" has a name for its subject, and "Registration will…" has not.
  return (
    language === 'en' &&
    !NOUN_ENDING.test(name) &&
    /^(?:will|has|is going|agreed|offered|plans|hopes|and)\b/.test(next) &&
    !commonWords.has(fold(name))
  );
}

const NOUN_ENDING = /(?:s|ion|ment|ing|[ae]nce|ity|ure|age|ship|work|[ct]y|al|ff|er)$/i;
const CALENDAR_DE =
  /^(?:(?:Mon|Diens|Donners|Frei|Sams|Sonn)tag|Mittwoch|(?:Jan|Febr)uar|März|April|Mai|Ju[nl]i|August|\w+[mo]ber)$/;

function wasNamed({ language }: Meeting, { name }: Mention, lines: Line[]): boolean {
  const word = fold(name);
  const stem = stemOf(word, language);
  return lines.some(({ words, speaker }) => {
    if (wordsOf(fold(speaker ?? '')).includes(word)) return true;
    // Recognisers split names and acronyms: "git hub", "A P I".
    return words.some(
      (said, at) =>
        (said.startsWith(word) && said.length <= word.length + 2) ||
        (said[0] === word[0] && stemOf(said, language) === stem) ||
        [2, 3, 4].some((length) => words.slice(at, at + length).join('') === word),
    );
  });
}

/** Whether a speaker whom the sentence names was there, and said what it has them say. */
function isPresent(meeting: Meeting, claim: Claim, mention: Mention, within: (words: number) => Line[]): boolean {
  const isThem = (label: string | null) => label !== null && mention.labels.includes(label);
  const namesThem = ({ sentences }: Line) =>
    sentences.some(({ mentions }) => mentions.some(({ labels }) => labels.some(isThem)));
  const near = within(REACH.speaker);
  const reported = cuePattern('reports', meeting.language).test(plainSpeech(mention.after, meeting.language));
  if (!reported && mention.before !== '')
    return within(REACH.name).some(namesThem) || near.some(({ speaker }) => isThem(speaker));
  if ((reported ? within(0) : near).some(namesThem)) return true;
  const theirs = near.filter(({ speaker }) => isThem(speaker));
  const alone = claim.mentions.filter(({ labels }) => labels.length > 0).length === 1;
  const own = countShared(claim.terms, new Set(theirs.flatMap(({ terms }) => [...terms])));
  const all = countShared(claim.terms, new Set(within(0).flatMap(({ terms }) => [...terms])));
  return theirs.length > 0 && own >= all * (alone ? (reported ? 0.5 : 0.3) : 0.1);
}
