import { around, claimOf, type Meeting, type Sentence, says, sentencesAt } from '../evidence/meeting.ts';
import { isAddressed, type Mention } from '../evidence/people.ts';
import { countShared } from '../transcript/terms.ts';
import type { DraftItem } from '../writers/writer.ts';
import { remarked, TURNS_THE_SUBJECT } from './remarks.ts';

// The ways in which the writer puts the wrong person or thing for a "him", a "you" or an "it".

/** Before the name of someone whom a task turns to. */
const TURNING_TO =
  /\b(?:from|with|(?:talk|speak|write|reach out|(?:send|pass|forward) (?:it|them|that)) to|send|e-?mail|call|ping|tell|contact|include|invite|let|write|make|get|give|drop) \[?$/i;
/** Someone who is called "him" was spoken of within this many words. */
const REACH = 110;

export function hasWrongReferent(
  meeting: Meeting,
  task: DraftItem,
  citations: number[],
  owner: string | null,
): boolean {
  const turnedTo = claimOf(meeting, task.text).mentions.filter(
    ({ labels, before, after }) => labels.length === 1 && TURNING_TO.test(before) && !/^['’]s\b/.test(after),
  );
  // Nobody talks to themselves.
  const isWrong = (person: Mention): boolean =>
    person.labels[0] === owner || isTakenForAbsent(meeting, person.labels[0]!, citations, owner);
  return turnedTo.some(isWrong) || takesNextSubject(meeting, task) || takesOthersPart(meeting, task);
}

/** A "him" has been spoken of. A speaker who has only talked, or been talked to, is a "you". */
function isTakenForAbsent(meeting: Meeting, label: string, citations: number[], owner: string | null): boolean {
  const taking = sentencesAt(meeting, citations).findLast(
    ({ speaker, plain }) => speaker === owner && /\bi\b.*\b(?:him|her)\b/.test(plain),
  );
  if (!taking || /\byour?\b/.test(taking.plain)) return false;
  const speaksOf = ({ at, mentions }: Sentence): boolean =>
    at <= taking.at && mentions.some((name) => name.labels.includes(label) && !isAddressed(name, meeting.language));
  return !sentencesAt(meeting, around(meeting, [taking.line], REACH)).some(speaksOf);
}

/** In "I'll do the picker, you do the rounding", the speaker's task is the picker. */
function takesOthersPart(meeting: Meeting, task: DraftItem): boolean {
  const { terms } = claimOf(meeting, task.text);
  const sharedWith = (clause: string): number => countShared(terms, claimOf(meeting, clause).terms);
  return remarked(meeting, task).some((said) => {
    const [ours = '', theirs = ''] = said.plain.split(/(?:,|,? and|,? if) you /);
    return says(meeting, { plain: ours }, 'promise') && sharedWith(ours) === 0 && sharedWith(theirs) > 0;
  });
}

/** "Leave that with me" points back, and the writer may word it with the next item, which someone else brings up. */
function takesNextSubject(meeting: Meeting, task: DraftItem): boolean {
  const last = remarked(meeting, task).at(-1);
  if (!last || last.speaker === null) return false;
  const { terms } = claimOf(meeting, task.text);
  const near = sentencesAt(meeting, around(meeting, [last.line], REACH));
  const isOurs = ({ line, speaker }: Sentence): boolean => line <= last.line || speaker === last.speaker;
  if (near.some((said) => said.at < last.at && TURNS_THE_SUBJECT.test(said.plain))) return false;
  const sharedWith = (speech: Sentence[]): number =>
    countShared(terms, new Set(speech.flatMap((said) => [...said.terms])));
  const [ours, later] = [sharedWith(near.filter(isOurs)), sharedWith(near.filter((said) => !isOurs(said)))];
  return later >= 2 && later >= 2 * ours;
}
