import type { Item } from '../core/types.ts';
import { withoutStrayClause } from '../evidence/clauses.ts';
import { citeAmong, judge, type Meeting, quotation } from '../evidence/index.ts';
import { claimOf, says } from '../evidence/meeting.ts';
import { asSpoken } from '../evidence/spoken.ts';
import { timePhrases } from '../evidence/times.ts';
import { countShared } from '../transcript/terms.ts';

type Checked = Omit<Item, 'id'>;

/** A writer that finds no answer may say so in a sentence, which would pass for one by the question's own words. */
const DECLINES = /\b(?:not|n't|no)\b.{0,20}\b(?:mention|specif|stated|indicat)|transcript\b.{0,12}(?:\bnot|n't)\b/i;
const VERDICT = /^(?:(no|non|nein|não)|yes|oui|sí|si|sì|ja|sim)[,.:;] +/i;
/** A sentence that fails with this much support has found the right speech, and slipped on a detail. */
const WORTH_QUOTING = 0.6;

/** A sentence of an answer with its citations among the utterances that were read. One that only comes near to standing is replaced by a quotation. */
export function checkSentence(meeting: Meeting, written: string, read: readonly number[]): Checked | null {
  if (DECLINES.test(written)) return null;
  const reply = written.replace(VERDICT, '').replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  const whole = asSpoken(meeting, reply, citeAmong(meeting, reply, read));
  const claim = withoutStrayClause(meeting, whole, citeAmong(meeting, whole, read));
  const citations = citeAmong(meeting, claim, read);
  if (citations.length === 0) return null;
  // No speech proves a "Yes" or "No", so it stays only where it repeats what the checked words say.
  const [verdict, no] = VERDICT.exec(written) ?? [];
  const agrees = verdict && (no !== undefined) === says(meeting, claimOf(meeting, claim), 'not');
  const text = agrees ? written.slice(0, verdict.length + 1) + claim.slice(1) : claim;
  const { stands, support } = judge(meeting, claim, citations);
  if (stands) return { text, citations, origin: 'model' };
  return support >= WORTH_QUOTING ? { text: quotation(meeting, text, citations), citations, origin: 'quote' } : null;
}

/** A reply that strayed from the question leads to speech that has nothing to do with it. */
export function bearsOn(meeting: Meeting, question: string, quoted: string): boolean {
  return countShared(claimOf(meeting, question).terms, claimOf(meeting, quoted).terms) > 0;
}

const WHEN =
  /\b(?:after|before|once|when|until|soon|shortly|during|already|earlier|later|last|ago|now|every|next|\w+day|(?:dai|week|month|year|quarter)ly|never)\b/;
const AMOUNT =
  /\b(?:no|none|few|several|many|most|all|half|some|couple|lot|lots|dozens?|hundreds|thousands|twice|free|nothing)\b/;

/** Whether a reply to "when" holds a time, and one to "how many" an amount. Short of the fact, a writer restates the question. */
export function isResponsive(meeting: Meeting, question: string, text: string): boolean {
  if (meeting.language !== 'en') return true;
  const [asked, reply] = [claimOf(meeting, question), claimOf(meeting, text)];
  const hasFigure = reply.values.some((value) => !asked.values.includes(value));
  if (/^(?:by |until |since )?when\b|^(?:on |at |by )?what (?:date|day|time)\b/.test(asked.plain))
    return hasFigure || timePhrases(text, 'en').length > 0 || WHEN.test(reply.plain);
  return !/^how many\b/.test(asked.plain) || hasFigure || AMOUNT.test(reply.plain);
}
