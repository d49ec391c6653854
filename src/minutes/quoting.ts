import type { Item } from '../core/types.ts';
import { isChairing } from '../evidence/commitment.ts';
import { type Meeting, quotation } from '../evidence/index.ts';
import { claimOf, type Sentence, says, sentencesAt } from '../evidence/meeting.ts';
import { valuesStated } from '../evidence/numbers.ts';
import { isAssigned } from '../evidence/people.ts';
import { QUOTATION_WORDS } from '../evidence/quotation.ts';
import { countShared } from '../transcript/terms.ts';
import { countWords } from '../transcript/words.ts';
import type { DraftItem, Outcome } from '../writers/writer.ts';
import { mayCommit } from './excerpts.ts';
import { remarked, WORTH_A_LOOK } from './remarks.ts';

// The speech that is shown in place of a decision or an action whose wording failed.

type Quoted = Pick<Item, 'text' | 'citations'>;

/** With fewer terms and figures than this, a sentence such as "Let's do that" would only puzzle a reader. */
const STANDS_ALONE = 4;
const NAMES_A_SUBJECT = 3;
/** With its subject before it, a quotation may run to this many words. */
const EXCHANGE_WORDS = 45;

export const standsAlone = (meeting: Meeting, { terms, text }: Sentence): boolean =>
  terms.size + valuesStated(text, meeting.language).length >= STANDS_ALONE;

/**
 * The words that settle the matter or take the task on. A failed wording is a poor guide to them, since it shares most with
 * an option that was dropped, so the spotter's choice comes first.
 */
export function quoted(meeting: Meeting, kind: Outcome, draft: DraftItem, citations: number[]): Quoted | undefined {
  const heard = remarked(meeting, draft);
  // A task's request and its answer belong together. What follows a ruling is often the next item.
  const remark =
    draft.remark && kind === 'action'
      ? heard
      : surestOf(meeting, kind, draft.remark ? heard : sentencesAt(meeting, citations));
  const own = spoken(remark);
  if (remark.length === 0 || countWords(own) > QUOTATION_WORDS) {
    const text = nearestWords(meeting, draft.text, citations);
    return text === undefined ? undefined : { text, citations };
  }
  const namesSubject = (said: Sentence): boolean =>
    said.terms.size >= STANDS_ALONE + (says(meeting, said, 'pronoun') ? 2 : 0);
  const subject = remark.some(namesSubject) ? undefined : subjectOf(meeting, draft.text, citations, remark);
  // A bare promise still tells who owes something. A bare "Agreed" tells nothing.
  if (!subject && !remark.some((said) => standsAlone(meeting, said)) && !(kind === 'action' && isTelling(meeting, own)))
    return undefined;
  const said = subject ? [subject, ...remark] : remark;
  return { text: spoken(said), citations: [...new Set(said.toReversed().map(({ line }) => line))] };
}

function surestOf(meeting: Meeting, kind: Outcome, sentences: Sentence[]): Sentence[] {
  const chance = ({ at }: Sentence): number => meeting.spots?.[at]?.[kind] ?? 0;
  return sentences
    .filter((said) => chance(said) >= WORTH_A_LOOK[kind])
    .sort((a, b) => chance(b) - chance(a))
    .slice(0, 1);
}

/** What a remark such as "That's the rule, then" answers, unless someone turned that down on the way. */
function subjectOf(meeting: Meeting, wording: string, citations: number[], remark: Sentence[]): Sentence | undefined {
  const [{ line, at }] = remark as [Sentence];
  const { terms } = claimOf(meeting, wording);
  const before = meeting.lines
    .slice(Math.min(...citations), line + 1)
    .flatMap(({ sentences }) => sentences.filter((said) => said.at < at));
  const turned = before.findLastIndex((said) => says(meeting, said, 'refuse') || says(meeting, said, 'reverse'));
  const fitting = before
    .slice(turned + 1)
    .filter((said) => said.terms.size >= NAMES_A_SUBJECT && countWords(spoken([said, ...remark])) <= EXCHANGE_WORDS);
  return fitting.findLast((said) => countShared(terms, said.terms) >= (said.at === at - 1 ? 1 : 2));
}

/** Dots stand for words left out, and keep one speaker's words from reading as another's. */
function spoken(sentences: readonly Sentence[]): string {
  const goesOn = ({ at, speaker }: Sentence, last: Sentence): boolean => at === last.at + 1 && speaker === last.speaker;
  return sentences
    .map((said, place) => (place === 0 || goesOn(said, sentences[place - 1]!) ? said.text : `… ${said.text}`).trim())
    .join(' ');
}

/** The words nearest to an item may only describe its subject, while another of its utterances settles it. */
function nearestWords(meeting: Meeting, text: string, citations: readonly number[]): string | undefined {
  const { terms } = claimOf(meeting, text);
  const singles = citations
    .map((cited) => quotation(meeting, text, [cited]))
    .filter((said) => countShared(terms, claimOf(meeting, said).terms) >= 2);
  return [quotation(meeting, text, citations), ...singles].find((said) => isTelling(meeting, said));
}

/** Whether a quotation settles something, or promises something for later. */
function isTelling(meeting: Meeting, text: string): boolean {
  const said = { ...claimOf(meeting, text), text };
  if (says(meeting, said, 'settle')) return true;
  const commits =
    mayCommit(text, meeting.language) ||
    says(meeting, said, 'choice') ||
    said.mentions.some((name) => isAssigned(name, meeting.language));
  return commits && !isChairing(meeting, said);
}
