import { commitment, type Meeting, type Range } from '../evidence/index.ts';
import { around, type Sentence, says } from '../evidence/meeting.ts';
import { QUOTATION_WORDS } from '../evidence/quotation.ts';
import { countWords } from '../transcript/words.ts';
import { standsAlone } from './quoting.ts';
import { isNewRuling } from './remarks.ts';
import { assignsWork, type Reviewed } from './review.ts';

const SURE = 0.85;
const LEAST_COMMITMENT = 0.2;
/** Someone else must speak within this many words. */
const CONVERSATION = 40;

/** The sentences that the spotter is sure settle something, and that no decision tells of, as quotations. */
export function rulingsIn(meeting: Meeting, { start, end }: Range, decisions: readonly Reviewed[]): Reviewed[] {
  const isQuotable = (said: Sentence): boolean =>
    standsAlone(meeting, said) && countWords(said.text) <= QUOTATION_WORDS && !assignsWork(meeting, said.text);
  // "Let's take that off" in the middle of a demo settles nothing, and no checker reads a quotation.
  const isInConversation = ({ speaker, line }: Sentence): boolean =>
    speaker === null || around(meeting, [line], CONVERSATION).some((at) => meeting.lines[at]!.speaker !== speaker);
  return meeting.lines
    .slice(start, end)
    .flatMap(({ sentences }) => sentences)
    .filter((said) => (meeting.spots?.[said.at]?.decision ?? 0) >= SURE && isQuotable(said) && isInConversation(said))
    .filter((said) => !says(meeting, said, 'promise') && isNewRuling(meeting, said, decisions))
    .filter(({ text, line }) => commitment(meeting, 'decision', text, [line]) >= LEAST_COMMITMENT)
    .map(({ text, line }) => ({ kind: 'decision', text, citations: [line], origin: 'quote' }));
}
