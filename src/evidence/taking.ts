import { countShared, fold } from '../transcript/terms.ts';
import { MOST_CITATIONS } from './cite.ts';
import { claimOf, type Meeting, type Range, type Sentence, says } from './meeting.ts';
import { timePhrases } from './times.ts';

/** A task's deadline is said within this many utterances after the words that describe it. */
const REACH = 3;

/**
 * The citations of a task, with the utterance in which its proposed owner says its proposed deadline. "I'll call them
 * today" may share no word with "Get contract reviewers".
 */
export function withTaking(
  meeting: Meeting,
  citations: readonly number[],
  { text, owner, due }: { text: string; owner?: string | null; due?: string | null },
  { end }: Range,
): number[] {
  const [time] = timePhrases(due ?? '', meeting.language);
  if (!owner || !time || citations.length === MOST_CITATIONS) return [...citations];
  const { terms } = claimOf(meeting, text);
  // "We'll have the spec up by June" dates a task only if it names it.
  const plans = (said: Sentence): boolean => says(meeting, said, 'plan') && countShared(terms, said.terms) >= 2;
  const takesOn = (said: Sentence): boolean =>
    !says(meeting, said, 'not') &&
    (says(meeting, said, 'promise') ||
      says(meeting, said, 'accept') ||
      plans(said) ||
      fold(said.text).startsWith(fold(time.words)));
  const holds = (at: number): boolean =>
    at < end &&
    meeting.lines[at]!.sentences.some(
      (said) => said.speaker === owner && fold(said.text).includes(fold(time.words)) && takesOn(said),
    );
  const after = citations.flatMap((cited) => Array.from({ length: REACH }, (_, step) => cited + step + 1));
  const taking = citations.some(holds) ? undefined : after.find(holds);
  return taking === undefined ? [...citations] : [...citations, taking];
}
