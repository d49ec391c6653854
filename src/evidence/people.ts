import type { Language } from '../core/types.ts';
import { fold, isStopWord, plainSpeech, wordSet, wordsOf } from '../transcript/terms.ts';
import { cuePattern } from './cues.ts';

const TITLE_WORDS = 'mr mrs ms miss dr prof hon sir madam mme herr frau sr sra chair';
export const TITLES = wordSet(TITLE_WORDS);

// Weekdays and interjections stand where a name would: "Friday, can you?", "Sorry, could you".
export const NOT_A_PERSON =
  /^(?:\w+day|today|tomorrow|tonight|sorry|thanks|please|great|good|fine|cool|sure|now|hey|hi|hello|alright|awesome|perfect|excellent|anyway|some\w+|any\w+|every\w+|nobody|people|next|first|second|\w+ly|uh|um|hmm|mm|nope|nah|yep|yup)$/;

/** Parts of a speaker's label that name an office and not a person. */
export const OFFICES = wordSet(`${TITLE_WORDS} the professor chairman
  chairwoman vice councillor councilmember council member commissioner mayor director manager project designer
  industrial user interface marketing speaker spk unknown guest host phd grad postdoc undergrad chief executive officer
  board clerk secretary treasurer head lead team finance sales public works room iphone`);

/** The meeting's speakers, by the words that refer to them. */
export type Roster = {
  /** A name, or a whole label as folded words, to the labels that it could mean. */
  labels: Map<string, string[]>;
  longestLabel: number;
};

export function rosterOf(speakers: Iterable<string>): Roster {
  const roster: Roster = { labels: new Map(), longestLabel: 1 };
  const namesIn = (text: string) =>
    wordsOf(fold(text)).filter((word) => word.length > 1 && !OFFICES.has(word) && !/^\d/.test(word));
  for (const speaker of speakers) {
    // Brackets hold a department, except in "The Chair (Tom Whitlock)".
    const outside = speaker.replace(/\([^()]*\)/g, '');
    const names = namesIn(outside).length > 0 ? namesIn(outside) : namesIn(speaker);
    const forms = [speaker, outside, outside.split(',').reverse().join(' ')].map((form) => wordsOf(fold(form)));
    for (const key of new Set([...names, ...forms.map((form) => form.join(' '))])) {
      roster.labels.set(key, [...(roster.labels.get(key) ?? []), speaker]);
    }
    roster.longestLabel = Math.max(roster.longestLabel, Math.min(forms[0]!.length, 8));
  }
  return roster;
}

export type Mention = {
  /** As written. */
  name: string;
  /** The speakers whom it could mean; none for someone who never speaks. */
  labels: string[];
  /** The text on either side. */
  before: string;
  after: string;
};

export const isCapitalised = (word: string): boolean => /^\p{Lu}/u.test(word);

// Names that are also everyday words count only with their capital.
const EVERYDAY = wordSet(
  'mark bill grant rob pat sue max bright long young brown white green hope rose page price bold',
);
const CONTEXT_LETTERS = 80;

/** The speakers that a sentence names, and every other capitalised word in it. */
export function mentionsIn(text: string, roster: Roster, language: Language): Mention[] {
  const words = [...text.matchAll(/[\p{L}\p{M}]+|\d+/gu)];
  const folded = words.map(([word]) => fold(word));
  const mentions: Mention[] = [];
  for (let at = 0; at < words.length; at++) {
    const [word, key] = [words[at]![0], folded[at]!];
    let length = Math.min(roster.longestLabel, words.length - at);
    while (length > 1 && !roster.labels.has(folded.slice(at, at + length).join(' '))) length--;
    const labels = roster.labels.get(folded.slice(at, at + length).join(' ')) ?? [];
    if (length === 1) {
      const common = isStopWord(key, language);
      if (common && (labels.length === 0 || /^(?:you|we|i|it|the|that)$/.test(folded[at + 1] ?? ''))) continue;
      const needsCapital = labels.length === 0 || common || EVERYDAY.has(key) || OFFICES.has(key);
      if (word.length < 2 || (needsCapital && !isCapitalised(word))) continue;
    }
    const last = words[at + length - 1]!;
    const [start, end] = [words[at]!.index, last.index + last[0].length];
    mentions.push({
      name: text.slice(start, end),
      labels,
      before: text.slice(Math.max(0, start - CONTEXT_LETTERS), start),
      after: text.slice(end, end + CONTEXT_LETTERS),
    });
    at += length - 1;
  }
  return mentions;
}

/** "Ana, can you…" or "…, Ana?" */
export function isAddressed({ before, after }: Mention, language: Language): boolean {
  const next = plainSpeech(after, language).replace(/^[, ]+(?:if |maybe )?/, '');
  if (cuePattern('request', language).exec(next)?.index === 0) return true;
  return (
    /(?:^|[,.?!] |\b(?:and|so|okay|then) )$/i.test(before) && /^(?:,|[.?!]?$)/.test(after) && before + after !== ''
  );
}

/** "Ana will…", "ask Ana to…" or "it will be sent by Ana" */
export function isAssigned({ labels, before, after }: Mention, language: Language): boolean {
  if (labels.length > 0 && /\bwill be \w+(?: \w+)? by \[?$/.test(before)) return true;
  const next = plainSpeech(after, language);
  if (next.startsWith('to '))
    return /\b(?:ask|asked|for|like|want|need|action:?) $/i.test(before) || (before === '' && labels.length > 0);
  // In "so maybe Nick can join", Nick takes nothing on.
  if (cuePattern('hedge', language).test(plainSpeech(before, language).split(' ').slice(-2).join(' '))) return false;
  if (/\bassign(?:ed|ing)? (?:\w+ ){0,3}$/i.test(before)) return true;
  return cuePattern('assigned', language).test(next);
}
