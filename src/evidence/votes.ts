import { countShared } from '../transcript/terms.ts';
import { focus } from './focus.ts';
import { type Claim, claimOf, detailsOf, type Meeting, type Range, type Sentence, says } from './meeting.ts';

/** A formal vote: what was said since the one before, from its first motion, and the words that gave its outcome. */
export type Vote = { motion: Sentence; outcome: Sentence; failed: boolean };

/** An outcome is announced in a few words, soon after the call for the vote. */
const OUTCOME_TERMS = 8;
const OUTCOME_SENTENCES = 40;
/** A motion further back than this was only talk of one. */
const DEBATE_SENTENCES = 120;

const found = new WeakMap<Meeting, Vote[]>();

export function votesOf(meeting: Meeting): Vote[] {
  const known = found.get(meeting);
  if (known) return known;
  const votes: Vote[] = [];
  let motions: Sentence[] = [];
  for (const sentence of meeting.lines.flatMap(({ sentences }) => sentences)) {
    const failed = says(meeting, sentence, 'fails');
    const announces =
      (failed || says(meeting, sentence, 'passes')) &&
      sentence.terms.size <= OUTCOME_TERMS &&
      !sentence.plain.endsWith('?') &&
      !says(meeting, sentence, 'moves');
    if (announces && sentence.at - (motions.at(-1)?.at ?? -Infinity) <= OUTCOME_SENTENCES) {
      const recent = motions.filter(({ at }) => sentence.at - at <= DEBATE_SENTENCES);
      // Of several motions, the last one moved is the first to be voted on.
      const moved = recent.filter((said) => says(meeting, said, 'moves'));
      const motion = moved.findLast(({ terms }) => terms.size > 2) ?? moved[0];
      if (motion) votes.push({ motion, outcome: sentence, failed });
      motions = [];
    } else if (says(meeting, sentence, 'motion') || says(meeting, sentence, 'moves')) motions.push(sentence);
  }
  found.set(meeting, votes);
  return votes;
}

/** The vote that a decision records: one utterance can hold the outcomes of several. */
export function voteBehind(meeting: Meeting, text: string, citations: readonly number[]): Vote | undefined {
  const closest = focus(meeting, text, citations).filter(({ relevance }) => relevance === 1);
  const { values } = claimOf(meeting, text);
  const matches = votesOf(meeting).filter(({ motion, outcome }) =>
    closest.some(({ at }) => at >= motion.at && at <= outcome.at),
  );
  // Like motions may differ in nothing but a number.
  return (
    matches.find(({ motion }) => claimOf(meeting, motion.text).values.some((value) => values.includes(value))) ??
    matches[0]
  );
}

/** The last words between a motion and its outcome that speak of amending it, if there are any. */
export function amendmentsOf({ lines }: Meeting, { motion, outcome }: Vote): Sentence[] {
  return lines
    .slice(motion.line, outcome.line + 1)
    .flatMap(({ sentences }) => sentences)
    .filter(({ at, plain, terms }) => at > motion.at && at < outcome.at && /\bamend/.test(plain) && terms.size > 2)
    .slice(-1);
}

/** Whether a claim has the figure or name that sets a neighbouring motion apart from this one, or lacks this one's own. That vote may have gone the other way. */
function fitsAnother(meeting: Meeting, claim: Claim, motion: Sentence): boolean {
  const own = detailsOf(claimOf(meeting, motion.text));
  const claimed = detailsOf(claim);
  const others = votesOf(meeting)
    .filter((other) => other.motion !== motion && Math.abs(other.motion.at - motion.at) <= OUTCOME_SENTENCES)
    .map((other) => claimOf(meeting, other.motion.text));
  if (own.some((detail) => claimed.includes(detail)))
    return others.some((other) => detailsOf(other).some((detail) => claimed.includes(detail) && !own.includes(detail)));
  const isAlike = ({ terms }: Claim): boolean =>
    countShared(claim.terms, terms) >= countShared(claim.terms, motion.terms);
  return own.length > 0 && others.some(isAlike);
}

/** Whether a sentence gives an outcome, in a passage where votes were taken. */
export function tellsOfVotes(meeting: Meeting, text: string, { start, end }: Range): boolean {
  const claim = claimOf(meeting, text);
  const givesOutcome = says(meeting, claim, 'passes') || says(meeting, claim, 'fails');
  return givesOutcome && votesOf(meeting).some(({ outcome }) => outcome.line >= start && outcome.line < end);
}

/** Whether a decision tells of this vote alone, and has its outcome right. A motion to refuse that carries is rightly written as a refusal. */
export function agreesWithVote(meeting: Meeting, text: string, { motion, failed }: Vote): boolean {
  const claim = claimOf(meeting, text);
  if (fitsAnother(meeting, claim, motion)) return false;
  const isNegative = (said: { plain: string }): boolean => says(meeting, said, 'fails') || says(meeting, said, 'not');
  if (failed) return isNegative(claim);
  return !isNegative(claim) || isNegative(motion) || says(meeting, motion, 'contrary');
}
