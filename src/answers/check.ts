import type { Item } from '../core/types.ts';
import { citeAmong, judge, type Meeting } from '../evidence/index.ts';

/** A writer that finds no answer may say so in a sentence, which would pass for one by the question's own words. */
const DECLINES = /\b(?:not|n't|no)\b.{0,20}\b(?:mention|specif|stated|indicat)|transcript\b.{0,12}(?:\bnot|n't)\b/i;
const VERDICT = /^(?:yes|no|oui|non|sí|si|sì|ja|nein|sim|não)[,.:;] +/i;

/** A sentence of an answer with its citations among the utterances that were read, or null if it does not stand. */
export function checkSentence(meeting: Meeting, text: string, read: readonly number[]): Omit<Item, 'id'> | null {
  if (DECLINES.test(text)) return null;
  // The "No" of "No, it stays" denies the question, and nothing in the speech.
  const claim = text.replace(VERDICT, '').replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  const citations = citeAmong(meeting, claim, read);
  return citations.length > 0 && judge(meeting, claim, citations).stands ? { text, citations, origin: 'model' } : null;
}
