import { focus, LEAST_BEARING } from '../evidence/focus.ts';
import { type Meeting, repliesTo, type Sentence, says, sentencesAt } from '../evidence/meeting.ts';
import { isBorneOut } from './remarks.ts';

// Notes that tell of a decision. On the validation passages nine in ten were false, most often a proposal made definite.

const DECIDED = /\b(?:decided|determined|agreed|decision)\b/;
const SUPPOSED = /\b(?:if|whether|unless|once|until|when|suppose)\b.*\b(?:decided|determined|agreed|decision)\b|\?$/;
/** Those who meet, and not a customer, "the health board" or "the platform team". */
const BY_THE_GROUP =
  /\b(?:we|the (?:group|team|community|committee|council|board)) (?:has |have )?(?:now |just )?(?:decided|determined|agreed)\b/;
const EARLIER =
  /\b(?:last|previous(?:ly)?|earlier|originally|initially|already|yesterday|ago|back (?:in|then)|in \d{4})\b/;

export const claimsDecision = (note: string): boolean => /\b(?:decided|agreed)\b|^The decision\b/.test(note);

/**
 * Where such a note belongs: nowhere, unless a sentence on its subject says as much in so many words, and nobody
 * contradicts that. What was settled before the meeting, or by others, stays a note.
 */
export function kindOfReport(
  meeting: Meeting,
  note: string,
  citations: readonly number[],
): 'decision' | 'note' | undefined {
  const isContradicted = ({ line }: Sentence): boolean =>
    sentencesAt(meeting, repliesTo(meeting, line).slice(0, 1)).some((reply) => says(meeting, reply, 'refuse'));
  const rulings = focus(meeting, note, citations).filter(
    (said) => said.relevance >= LEAST_BEARING && DECIDED.test(said.plain) && !SUPPOSED.test(said.plain),
  );
  if (rulings.length === 0 || rulings.some(isContradicted) || !isBorneOut(meeting, note, citations, rulings))
    return undefined;
  const isOurs = rulings.every(({ plain }) => BY_THE_GROUP.test(plain) && !EARLIER.test(plain));
  return isOurs && BY_THE_GROUP.test(note.toLowerCase()) ? 'decision' : 'note';
}
