import { isChairing } from '../evidence/commitment.ts';
import { claimOf, type Meeting, type Sentence, says, sentencesAt } from '../evidence/meeting.ts';
import type { Mention } from '../evidence/people.ts';
import { countShared } from '../transcript/terms.ts';
import type { DraftItem } from '../writers/writer.ts';
import { remarked } from './remarks.ts';

// A task's owner, from what the writer proposes and what the rules find in the speech.

/** The writer's probability of a remark's owner must reach these, with the rules on its side and without: docs/benchmarks.md. */
const LEAST_OWNER_CHANCE = { agreed: 0.7, alone: 0.9 };
const FIRST_PERSON = /\b(?:i|we|my|our)\b/;
const IDLE_WE = /\b(?:(?:if|because|since|where) we|we (?:\w+ )?(?:need|have to|should|must))\b/g;
const DELEGATING = /\b(?:(?:assign|delegate|hand|pass|give|leave) (?:\w+ ){1,3}to|ask|get|have) \[?$/;

/**
 * A wrong owner is worse than none, so when the writer and the speech point to different people, neither is named,
 * unless the task is handed on in so many words, or is promised word for word where the writer's choice has no part.
 */
export function agreedOwner(
  meeting: Meeting,
  draft: DraftItem,
  citations: number[],
  owner: string | null,
): string | null {
  const { owner: proposed = null, text, remark, ownerChance } = draft;
  if (isDelegated(meeting, text, citations, owner ?? proposed)) return null;
  if (remark && proposed !== null && ownerChance !== undefined) {
    if (isLeftToAnother(meeting, draft, citations, owner ?? proposed)) return null;
    if (owner === null)
      return ownerChance >= LEAST_OWNER_CHANCE.alone && isInRemark(meeting, draft, proposed) ? proposed : null;
    // The writer often mixes up the "I" and the "you" of "I'll send you it", where the rules are seldom wrong.
    if (isOwnPromise(meeting, draft, owner)) return owner;
    if (ownerChance < LEAST_OWNER_CHANCE.agreed && owner === proposed) return null;
  }
  if (proposed === null || proposed === owner) return owner;
  const promises = sentencesAt(meeting, citations).filter(
    (said) => said.speaker === owner && says(meeting, said, 'promise'),
  );
  if (promises.some((said) => says(meeting, said, 'reverse'))) return owner;
  const { terms } = claimOf(meeting, text);
  const hasPart = sentencesAt(meeting, citations).some((said) => said.speaker === proposed || names(said, proposed));
  const isPromised = terms.size >= 2 && promises.some((said) => countShared(terms, said.terms) === terms.size);
  return isPromised && !hasPart ? owner : null;
}

const names = ({ mentions }: Sentence, person: string): boolean =>
  mentions.some(({ name, labels }) => name === person || labels.includes(person));

/** A recogniser may put "Can you fix it? Yeah, I will" under the name of the one who asks. */
function isOwnPromise(meeting: Meeting, draft: DraftItem, person: string): boolean {
  const followsRequest = ({ line, at }: Sentence): boolean =>
    meeting.lines[line]!.sentences.some(
      (said) => (said.at === at || said.at === at - 1) && says(meeting, said, 'request'),
    );
  return remarked(meeting, draft).some(
    (said) => said.speaker === person && says(meeting, said, 'promise') && !followsRequest(said),
  );
}

/** Whether a remark's own words give this person a part in it, and hold no refusal or change of hands. */
function isInRemark(meeting: Meeting, draft: DraftItem, person: string): boolean {
  const sentences = remarked(meeting, draft);
  // A "we" that runs the call, or that only says what is needed or wished for, takes nothing on.
  const speaksForSelf = (said: Sentence): boolean =>
    !isChairing(meeting, said) && FIRST_PERSON.test(said.plain.replace(IDLE_WE, ''));
  const hasPart = (said: Sentence): boolean => (said.speaker === person ? speaksForSelf(said) : names(said, person));
  const isAgainst = (said: Sentence): boolean => says(meeting, said, 'refuse') || says(meeting, said, 'reverse');
  return sentences.some(hasPart) && !sentences.some(isAgainst);
}

/** After "Bo, you'll need a new plan", Bo takes nothing on if he does not say so and someone else promises "it". */
function isLeftToAnother(meeting: Meeting, draft: DraftItem, citations: number[], person: string): boolean {
  const [first] = remarked(meeting, draft);
  const since = sentencesAt(meeting, citations).filter(({ at }) => first && at >= first.at);
  const takesOn = (said: Sentence): boolean =>
    said.speaker === person && (['promise', 'plan', 'accept'] as const).some((cue) => says(meeting, said, cue));
  const isRival = (said: Sentence): boolean =>
    said.speaker !== person && !names(said, person) && says(meeting, said, 'promise') && says(meeting, said, 'pronoun');
  return since.some(isRival) && !since.some(takesOn);
}

/** Whoever says "I'll assign this to Bo, and he can triage it" does not triage it. */
function isDelegated(meeting: Meeting, task: string, citations: number[], person: string | null): boolean {
  const [verb] = claimOf(meeting, task).terms;
  const hasVerb = (words: string): boolean => claimOf(meeting, words).terms.has(verb!);
  const isDelegate = ({ name, before, after }: Mention): boolean =>
    DELEGATING.test(before) && !task.includes(name) && !hasVerb(before) && hasVerb(after.split(/\bI\b/)[0]!);
  return sentencesAt(meeting, citations).some((said) => said.speaker === person && said.mentions.some(isDelegate));
}
