import { capitalised } from '../transcript/words.ts';
import { focus } from './focus.ts';
import { judge } from './judge.ts';
import { claimOf, type Meeting } from './meeting.ts';

/** A last clause of five words or more, which no list's last item is likely to be. Cutting a "but" could reverse the sense. */
const LAST_CLAUSE =
  /^(.{20,}), (?:and|with|which|while|so|as|to|especially|allowing|ensuring) ((?:(?:[^, ]|,\d)+ ){4,}(?:[^, ]|,\d)+)$/;
const LEAST_SUPPORT = 0.4;
const SUPPOSED = /\b(?:would|could|might)\b/;
const ASSERTED = /\bwill\b/;

export function withoutLastClause(text: string): string {
  return text.replace(LAST_CLAUSE, '$1.');
}

/** In "The plant is shut, so the audit moves", what was decided comes last, and the start is only its reason. */
export function coreOfDecision(text: string): string {
  const [, outcome] = /, so (?!that |as |it |they )(.+)$/.exec(text) ?? [];
  return outcome ? capitalised(outcome) : withoutLastClause(text);
}

/**
 * An English sentence without a last clause that the speech does not bear out. A writer strays most at the end of a
 * sentence, where the words of its well-proved start hide that from a check of the whole.
 */
export function withoutStrayClause(meeting: Meeting, text: string, citations: readonly number[]): string {
  const [, head, clause] = (meeting.language === 'en' && LAST_CLAUSE.exec(text)) || [];
  if (!head || !clause) return text;
  const { support, fault } = judge(meeting, clause, citations);
  const sources = focus(meeting, clause, citations).filter(({ relevance }) => relevance === 1);
  // "Packing would take two weeks" does not say that anyone will pack.
  const hardens =
    ASSERTED.test(claimOf(meeting, clause).plain) &&
    sources.every(({ plain }) => SUPPOSED.test(plain) && !ASSERTED.test(plain));
  return support < LEAST_SUPPORT || fault === 'number' || hardens
    ? withoutStrayClause(meeting, `${head}.`, citations)
    : text;
}
