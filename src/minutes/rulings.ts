import { commitment, type Meeting, type Range } from '../evidence/index.ts';
import { around, claimOf, type Sentence, says } from '../evidence/meeting.ts';
import { QUOTATION_WORDS } from '../evidence/quotation.ts';
import { votesOf } from '../evidence/votes.ts';
import { countShared } from '../transcript/terms.ts';
import { countWords } from '../transcript/words.ts';
import { assignsWork, type Reviewed } from './review.ts';

const SURE = 0.85;
/** "Let's do that" would only puzzle a reader. */
const LEAST_TERMS = 4;
const LEAST_COMMITMENT = 0.2;
/** Someone else must speak within this many words. */
const CONVERSATION = 40;

/**
 * The sentences that the spotter is sure settle something, and that no decision tells of, as quotations. Asked to word
 * them, the writer changed their sense in ways that the checker passed.
 */
export function rulingsIn(meeting: Meeting, { start, end }: Range, decisions: readonly Reviewed[]): Reviewed[] {
  const isVoted = ({ at }: Sentence): boolean =>
    votesOf(meeting).some(({ motion, outcome }) => at >= motion.at && at <= outcome.at);
  // On the subject of a decision, it is that decision again or one that it replaced, unless it comes later and takes it back.
  const isRecorded = (said: Sentence): boolean =>
    decisions.some(
      ({ text, citations }) =>
        countShared(said.terms, claimOf(meeting, text).terms) >= (citations.includes(said.line) ? 1 : 2) &&
        !(said.line > Math.max(...citations) && says(meeting, said, 'reverse')),
    );
  // "Let's take that off" in the middle of a demo settles nothing.
  const isInConversation = ({ line, speaker }: Sentence): boolean =>
    speaker === null || around(meeting, [line], CONVERSATION).some((at) => meeting.lines[at]!.speaker !== speaker);
  const standsAlone = (said: Sentence): boolean =>
    said.terms.size >= LEAST_TERMS &&
    countWords(said.text) <= QUOTATION_WORDS &&
    !said.plain.endsWith('?') &&
    !says(meeting, said, 'promise') &&
    !assignsWork(meeting, said.text);
  return meeting.lines
    .slice(start, end)
    .flatMap(({ sentences }) => sentences)
    .filter((said) => (meeting.spots?.[said.at]?.decision ?? 0) >= SURE && standsAlone(said))
    .filter((said) => isInConversation(said) && !isVoted(said) && !isRecorded(said))
    .filter(({ text, line }) => commitment(meeting, 'decision', text, [line]) >= LEAST_COMMITMENT)
    .map(({ text, line }) => ({ kind: 'decision', text, citations: [line], origin: 'quote' }));
}
