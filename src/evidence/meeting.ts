import type { Language, Transcript } from '../core/types.ts';
import { splitSentences } from '../transcript/sentences.ts';
import { fold, plainSpeech, termsOf, wordsOf } from '../transcript/terms.ts';
import { type Cue, cuePattern } from './cues.ts';
import { valuesHeard, valuesStated } from './numbers.ts';
import { isCapitalised, type Mention, mentionsIn, type Roster, rosterOf } from './people.ts';

/** Utterance indexes from `start` up to, but not including, `end`. */
export type Range = { start: number; end: number };

export type Sentence = {
  /** The index of its utterance. */
  line: number;
  /** Its place among all the meeting's sentences. */
  at: number;
  speaker: string | null;
  text: string;
  plain: string;
  terms: Set<string>;
  mentions: Mention[];
};

export type Line = {
  speaker: string | null;
  sentences: Sentence[];
  words: string[];
  terms: Set<string>;
  values: Set<number>;
};

/** The spotter's probabilities that a sentence takes on work, and that it settles something. */
export type Spot = Record<'action' | 'decision', number>;

export type Meeting = {
  language: Language;
  date: string | null;
  lines: Line[];
  roster: Roster;
  /** Folded names from the roll. */
  attendees: Set<string>;
  /** Words that the meeting writes in lower case somewhere, and so are unlikely to be names. */
  commonWords: Set<string>;
  /** By each sentence's `at`. The spotter knows only English. */
  spots?: Spot[] | undefined;
  /** The picker's, likewise, if the notes are to be written point by point. */
  saliences?: number[] | undefined;
};

/** Prepares a transcript for every other function of this folder, in time linear in its length. */
export function indexMeeting(transcript: Transcript, language: Language): Meeting {
  const roster = rosterOf(new Set(transcript.utterances.flatMap(({ speaker }) => speaker ?? [])));
  const commonWords = new Set<string>();
  let spoken = 0;
  const lines = transcript.utterances.map(({ speaker, text }, line): Line => {
    for (const word of wordsOf(text)) if (!isCapitalised(word)) commonWords.add(fold(word));
    const sentences = splitSentences(text).map((said): Sentence => {
      const plain = plainSpeech(said, language);
      const terms = new Set(termsOf(plain, language));
      return { line, at: spoken++, speaker, text: said, plain, terms, mentions: mentionsIn(said, roster, language) };
    });
    return {
      speaker,
      sentences,
      words: sentences.flatMap(({ plain }) => wordsOf(plain)),
      terms: new Set(sentences.flatMap(({ terms }) => [...terms])),
      values: valuesHeard(text, language),
    };
  });
  const attendees = new Set(wordsOf(fold((transcript.attendees ?? []).join(' '))));
  return { language, date: transcript.date, lines, roster, attendees, commonWords };
}

/** A written sentence, taken apart for comparison with speech. */
export type Claim = {
  plain: string;
  /** What it is about. Speakers' names are left out, because people seldom say their own. */
  terms: Set<string>;
  values: number[];
  mentions: Mention[];
};

export function claimOf({ language, roster }: Meeting, text: string): Claim {
  const plain = plainSpeech(text, language);
  const mentions = mentionsIn(text, roster, language);
  const terms = new Set(termsOf(plain, language));
  for (const { name, labels } of mentions) {
    if (labels.length > 0) for (const term of termsOf(fold(name), language)) terms.delete(term);
  }
  return { plain, terms, values: valuesStated(text, language), mentions };
}

/** The figures in a sentence, and its names but for the speakers'. */
export function detailsOf({ values, mentions }: Pick<Claim, 'values' | 'mentions'>): (string | number)[] {
  return [
    ...values,
    ...mentions.filter(({ before, labels }) => before !== '' && labels.length === 0).map(({ name }) => name),
  ];
}

export function says({ language }: Meeting, { plain }: { plain: string }, cue: Cue): boolean {
  return cuePattern(cue, language).test(plain);
}

/** The sentences of some utterances, in the order spoken. */
export function sentencesAt({ lines }: Meeting, indexes: readonly number[]): Sentence[] {
  return [...new Set(indexes)].sort((a, b) => a - b).flatMap((index) => lines[index]?.sentences ?? []);
}

/**
 * The cited utterances and those beside them, in order. Distance is in words, because one person's "Yeah" and
 * another's long turn are both one utterance.
 */
export function around({ lines }: Meeting, citations: readonly number[], words: number): number[] {
  const found = new Set<number>();
  for (const citation of citations.filter((index) => lines[index])) {
    found.add(citation);
    for (const step of [-1, 1]) {
      for (let at = citation + step, left = words; lines[at] && left > 0; at += step) {
        found.add(at);
        left -= Math.max(lines[at]!.words.length, 3);
      }
    }
  }
  return [...found].sort((a, b) => a - b);
}

const REPLY_LINES = 3;

/** The first utterances by someone else after this one. Without speaker labels, simply the next ones. */
export function repliesTo({ lines }: Meeting, index: number): number[] {
  const speaker = lines[index]?.speaker ?? null;
  return Array.from({ length: REPLY_LINES }, (_, step) => index + 1 + step).filter(
    (at) => lines[at] && (speaker === null || lines[at].speaker !== speaker),
  );
}
