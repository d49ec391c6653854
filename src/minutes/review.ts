import type { Action, Item, ItemKind } from '../core/types.ts';
import { MOST_CITATIONS } from '../evidence/cite.ts';
import { withoutStrayClause } from '../evidence/clauses.ts';
import { isChairing } from '../evidence/commitment.ts';
import { cite, type Deadline, judge, type Meeting, quotation, type Range, settleOwner } from '../evidence/index.ts';
import { claimOf, says } from '../evidence/meeting.ts';
import { isAssigned } from '../evidence/people.ts';
import { withTaking } from '../evidence/taking.ts';
import { agreesWithVote, amendmentsOf, tellsOfVotes, type Vote, voteBehind } from '../evidence/votes.ts';
import { countShared } from '../transcript/terms.ts';
import type { DraftItem } from '../writers/writer.ts';
import { agreedDeadline, agreedOwner } from './assignment.ts';
import { mayCommit } from './excerpts.ts';
import { isLikely } from './likelihood.ts';
import { isBorneOut } from './remarks.ts';
import { claimsDecision, kindOfReport } from './reported.ts';

/** An item that has been cited and checked, but not yet numbered. */
export type Reviewed = Omit<Item, 'id'> &
  Partial<Pick<Action, 'owner' | 'due' | 'dueDate'>> & { kind: ItemKind; isOfRemark?: boolean };

/** The manners and chairing of a call, which are nothing to someone who missed it. With a figure, it is news. */
const COURTESY =
  /\b(?:thank(?:ed|s(?! to))|welcome[ds]|congratulate[ds]|apologi[sz]e[ds]|introduce[ds] (?:him|her|them)sel\w+|ask(?:ed|s) (?:if|whether) anyone|open (?:for|to) (?:any other|(?:any )?questions))\b/;

const HOUSEKEEPING = /\b(?:agenda|recordings)\b[^.]*\b(?:is|are) (?:available|in the chat)\b/;

/** After a speaker's name. Of customers or a council it would be news. */
const MOOD = /^ (?:(?:is|was) (?:confused|excited|glad|grateful)|appreciate[ds])\b/;

/** Before the name of someone whom a task turns to. */
const TURNING_TO =
  /\b(?:from|with|(?:talk|speak|write|reach out|(?:send|pass|forward) (?:it|them|that)) to|send|e-?mail|call|ping|tell|contact|include|invite|let|write|make) \[?$/i;

/** Cites a drafted item and checks it against that speech. */
export function review(meeting: Meeting, range: Range, written: DraftItem): Reviewed | 'failed' | 'unlikely' {
  const draft = { ...written, text: withoutStrayClause(meeting, written.text, cite(meeting, written.text, range)) };
  const { kind, text } = draft;
  const citations = citationsOf(meeting, range, draft);
  if (citations.length === 0) return 'failed';
  // "I'll do that" shares no word with its task, but it is what tells whose the task is.
  const subject = `${text} ${draft.remark?.text ?? ''}`.trim();
  if ((kind === 'note' || kind === 'problem') && isNoNote(meeting, range, draft)) return 'unlikely';
  const taker =
    kind === 'action' ? settleOwner(meeting, citations, draft.owner ?? null, subject, draft.remark?.sentences) : null;
  const isSound = !draft.unfinished && !draft.doubtful && !turnsTo(meeting, text, taker);
  const stands = isSound && judge(meeting, text, citations).stands;

  if (kind === 'note' && stands && claimsDecision(text)) {
    const told = kindOfReport(meeting, text, citations);
    return told ? { kind: told, text, citations, origin: 'model' } : 'failed';
  }
  if (kind === 'note' || kind === 'problem') return stands ? { kind, text, citations, origin: 'model' } : 'failed';

  if (!isLikely(meeting, kind, { ...draft, text: subject, owner: taker, doubtful: !stands }, citations))
    return 'unlikely';
  const vote = kind === 'decision' && voteBehind(meeting, text, citations);
  if (vote) return reviewVote(meeting, draft, citations, vote);
  // A ruling's own words are quoted only if they can stand alone, which `rulingsIn` sees to.
  if (kind === 'decision' && draft.remark) {
    const holds = stands && !assignsWork(meeting, text) && isBorneOut(meeting, text, citations, draft.remark.sentences);
    return holds ? { kind, text, citations, origin: 'model', isOfRemark: true } : 'unlikely';
  }
  // Quoted, "Ana will…" would put a task among the decisions.
  if (kind === 'decision' && !stands && assignsWork(meeting, text)) return 'unlikely';
  const item: Reviewed = stands
    ? { kind, text, citations, origin: 'model' }
    : { kind, text: tellingQuotation(meeting, subject, citations), citations, origin: 'quote' };
  if (!stands && !isTelling(meeting, item.text)) return 'failed';
  if (kind === 'decision') return item;

  const owner = agreedOwner(meeting, draft, citations, taker);
  const deadline = agreedDeadline(meeting, { ...draft, text: subject }, citations, taker ?? owner);
  const shown = stands ? withoutDeadline(text, deadline) : item.text;
  return { ...item, text: shown, owner, ...deadline };
}

/** The speech that proves an item, with the remark that it was written from. */
export function citationsOf(meeting: Meeting, range: Range, draft: Omit<DraftItem, 'confidence'>): number[] {
  const [strongest, ...others] = cite(meeting, draft.text, range);
  if (strongest === undefined) return [];
  const remarked = draft.remark?.sentences.map(({ line }) => line) ?? [];
  const proof = [...new Set([strongest, ...remarked, ...others])].slice(0, MOST_CITATIONS);
  return withTaking(meeting, proof, draft, range);
}

/** Nobody talks to themselves. For the "him" of "I'll talk to him", the writer may put the speaker's own name. */
function turnsTo(meeting: Meeting, task: string, owner: string | null): boolean {
  return claimOf(meeting, task).mentions.some(
    ({ labels, before, after }) =>
      labels.length === 1 && labels[0] === owner && TURNING_TO.test(before) && !/^['’]s\b/.test(after),
  );
}

/** The deadline is shown beside its task. A time with no such word before it may be part of the task. */
function withoutDeadline(text: string, { due }: Deadline): string {
  return due && /^(?:by|before|within) /.test(due) ? text.replace(` ${due}.`, '.') : text;
}

function isNoNote(meeting: Meeting, range: Range, { text }: DraftItem): boolean {
  return (
    // Votes are recorded one by one as decisions, and a note that sums them up miscounts.
    tellsOfVotes(meeting, text, range) ||
    ((COURTESY.test(text) || HOUSEKEEPING.test(text)) && !/\d/.test(text)) ||
    claimOf(meeting, text).mentions.some(({ labels, after }) => labels.length > 0 && MOOD.test(after))
  );
}

export function assignsWork(meeting: Meeting, text: string): boolean {
  return claimOf(meeting, text).mentions.some((name) => name.labels.length > 0 && isAssigned(name, meeting.language));
}

/** The words nearest to an item may only describe its subject, while another of its utterances settles it. */
function tellingQuotation(meeting: Meeting, text: string, citations: readonly number[]): string {
  const { terms } = claimOf(meeting, text);
  const whole = quotation(meeting, text, citations);
  const singles = citations
    .map((cited) => quotation(meeting, text, [cited]))
    .filter((said) => countShared(terms, claimOf(meeting, said).terms) >= 2);
  return [whole, ...singles].find((said) => isTelling(meeting, said)) ?? whole;
}

/** A quotation that settles nothing and promises nothing for later would only puzzle a reader. */
function isTelling(meeting: Meeting, text: string): boolean {
  const said = { ...claimOf(meeting, text), text };
  if (says(meeting, said, 'settle')) return true;
  const commits =
    mayCommit(text, meeting.language) ||
    says(meeting, said, 'choice') ||
    said.mentions.some((name) => isAssigned(name, meeting.language));
  return commits && !isChairing(meeting, said);
}

/** A vote's outcome is always cited, and is checked against the very words that gave it. */
function reviewVote(meeting: Meeting, { text, unfinished }: DraftItem, found: number[], vote: Vote): Reviewed {
  const { motion, outcome } = vote;
  const amendments = amendmentsOf(meeting, vote);
  const proof = [found[0]!, outcome.line, motion.line, ...amendments.map(({ line }) => line), ...found];
  const citations = [...new Set(proof)].slice(0, MOST_CITATIONS);
  const stands = !unfinished && judge(meeting, text, citations).stands && agreesWithVote(meeting, text, vote);
  // Quoted alone, a motion that was amended would give the wrong terms.
  const said = [motion, ...amendments, outcome].map(({ text }) => text).join(' … ');
  return { kind: 'decision', citations, text: stands ? text : said, origin: stands ? 'model' : 'quote' };
}
