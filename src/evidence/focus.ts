import { countShared, fold, termsOf } from '../transcript/terms.ts';
import { claimOf, type Meeting, type Sentence, says, sentencesAt } from './meeting.ts';
import { timePhrases } from './times.ts';

export type Focused = Sentence & {
  /** How much of the item this sentence holds, from 0 to 1, where 1 is the best of the cited sentences. */
  relevance: number;
};

/**
 * The cited sentences in the order spoken, each with its bearing on the item: one utterance often holds two tasks.
 * Without the item's text, the strongest citation stands in for it.
 */
export function focus(meeting: Meeting, text: string, citations: readonly number[]): Focused[] {
  const { terms } = claimOf(meeting, text);
  const sentences = sentencesAt(meeting, citations);
  const shared = sentences.map((sentence) => countShared(terms, sentence.terms));
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return sentences.map((sentence, at) => ({
    ...sentence,
    relevance: most > 0 ? shared[at]! / most : sentence.line === citations[0] ? 1 : 0.5,
  }));
}

/** How many terms of a sentence are about something else than the item. People and times go with any task. */
export function foreignTerms({ language }: Meeting, sentence: Sentence, item: ReadonlySet<string>): number {
  const neutral = [
    ...sentence.mentions.flatMap(({ name, labels }) => (labels.length > 0 ? name : [])),
    ...timePhrases(sentence.text, language).map(({ words }) => words),
  ];
  const known = new Set([...item, ...termsOf(fold(neutral.join(' ')), language)]);
  return sentence.terms.size - countShared(sentence.terms, known);
}

/** Whether a sentence leans on what came before it, as "I'll do it tomorrow" does, and starts no new subject. */
export function refersBack(meeting: Meeting, sentence: Sentence, item: ReadonlySet<string>): boolean {
  return (
    foreignTerms(meeting, sentence, item) <=
    (says(meeting, sentence, 'pronoun') ? 2 : says(meeting, sentence, 'accept') ? 1 : 0)
  );
}

/** From this bearing up, a sentence is about the item. */
export const LEAST_BEARING = 0.5;

/** What a sentence keeps of the bearing of the one before it. */
const CARRIED = { referringBack: 0.95, otherwise: 0.5 };

/** Relevance as it carries through an exchange: "I'll do it" shares no word with its task. */
export function bearingsOf(meeting: Meeting, sentences: Focused[], item: ReadonlySet<string>): number[] {
  let carried = 0;
  return sentences.map((sentence) => {
    const leans = refersBack(meeting, sentence, item);
    const bearing = Math.max(sentence.relevance, carried * (leans ? CARRIED.referringBack : CARRIED.otherwise));
    // An aside between a request and its answer does not change the subject, but another task does.
    const newTask =
      !leans &&
      (sentence.plain.endsWith('?') || says(meeting, sentence, 'promise') || says(meeting, sentence, 'request'));
    carried = newTask ? bearing : Math.max(bearing, carried * 0.85);
    return bearing;
  });
}
