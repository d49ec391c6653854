import type { Action, Item, ItemKind } from '../core/types.ts';
import { MOST_CITATIONS } from '../evidence/cite.ts';
import { withoutStrayClause } from '../evidence/clauses.ts';
import { cite, judge, type Meeting, type Range, settleOwner } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { isAssigned } from '../evidence/people.ts';
import { withTaking } from '../evidence/taking.ts';
import { agreesWithVote, amendmentsOf, tellsOfVotes, type Vote, voteBehind } from '../evidence/votes.ts';
import type { DraftItem } from '../writers/writer.ts';
import { agreedOwner } from './assignment.ts';
import { agreedDeadline, withDeadlineApart, withoutDeadline } from './due.ts';
import { isLikely, isPlainPromise } from './likelihood.ts';
import { quoted } from './quoting.ts';
import { hasWrongReferent } from './referents.ts';
import { isBorneOut, isOvertaken } from './remarks.ts';
import { claimsDecision, kindOfReport } from './reported.ts';

/** An item that has been cited and checked, but not yet numbered. */
export type Reviewed = Omit<Item, 'id'> &
  Partial<Pick<Action, 'owner' | 'due' | 'dueDate'>> & { kind: ItemKind; isOfRemark?: boolean };

type Verdict = Reviewed | 'failed' | 'unlikely';

/** The manners and chairing of a call, which are nothing to someone who missed it. With a figure, it is news. */
const COURTESY =
  /\b(?:thank(?:ed|s(?! to))|welcome[ds]|congratulate[ds]|apologi[sz]e[ds]|introduce[ds] (?:him|her|them)sel\w+|ask(?:ed|s) (?:if|whether) anyone|open (?:for|to) (?:any other|(?:any )?questions))\b/;

const HOUSEKEEPING = /\b(?:agenda|recordings)\b[^.]*\b(?:is|are) (?:available|in the chat)\b/;

/** After a speaker's name. Of customers or a council it would be news. */
const MOOD = /^ (?:(?:is|was) (?:confused|excited|glad|grateful)|appreciate[ds])\b/;

/** Cites a drafted item and checks it against that speech. */
export function review(meeting: Meeting, range: Range, written: DraftItem): Verdict {
  const draft = { ...written, text: withoutStrayClause(meeting, written.text, cite(meeting, written.text, range)) };
  const { kind, text } = draft;
  const citations = citationsOf(meeting, range, draft);
  if (citations.length === 0) return 'failed';
  const stands = !draft.unfinished && !draft.doubtful && judge(meeting, text, citations).stands;
  if (kind === 'action') return reviewAction(meeting, withDeadlineApart(meeting, draft, citations), citations, stands);
  if (kind === 'decision') return reviewDecision(meeting, draft, citations, stands);
  if (isNoNote(meeting, range, draft)) return 'unlikely';
  const told = kind === 'note' && claimsDecision(text) ? kindOfReport(meeting, text, citations) : kind;
  return stands && told ? { kind: told, text, citations, origin: 'model' } : 'failed';
}

/** "I'll do that" shares no word with its task, but it is what tells whose the task is. */
const withRemark = (draft: DraftItem): DraftItem => ({
  ...draft,
  text: `${draft.text} ${draft.remark?.text ?? ''}`.trim(),
});

function reviewAction(meeting: Meeting, draft: DraftItem, citations: number[], passes: boolean): Verdict {
  const task = withRemark(draft);
  const taker = settleOwner(meeting, citations, draft.owner ?? null, task.text, draft.remark?.sentences);
  const owner = agreedOwner(meeting, draft, citations, taker);
  const deadline = agreedDeadline(meeting, task, citations, taker ?? owner);
  const stands = passes && !hasWrongReferent(meeting, draft, citations, taker);
  const isListed = isLikely(meeting, 'action', { ...task, owner: taker, doubtful: !stands }, citations);
  if (isListed && stands)
    return {
      kind: 'action',
      text: withoutDeadline(draft.text, deadline),
      citations,
      origin: 'model',
      owner,
      ...deadline,
    };
  if (!isListed && !(owner && deadline.due && isPlainPromise(meeting, task, citations))) return 'unlikely';
  const said = quoted(meeting, 'action', draft, citations);
  return said ? { kind: 'action', ...said, origin: 'quote', owner, ...deadline } : 'failed';
}

function reviewDecision(meeting: Meeting, draft: DraftItem, citations: number[], stands: boolean): Verdict {
  const { text, remark } = draft;
  const vote = voteBehind(meeting, text, citations);
  if (vote) return reviewVote(meeting, draft, citations, vote);
  const isWorded =
    stands && (!remark || (!assignsWork(meeting, text) && isBorneOut(meeting, text, citations, remark.sentences)));
  if (!isLikely(meeting, 'decision', { ...withRemark(draft), owner: null, doubtful: !isWorded }, citations))
    return 'unlikely';
  const found = { kind: 'decision', ...(remark && { isOfRemark: true }) } as const;
  if (isWorded) return { ...found, text, citations, origin: 'model' };
  // Quoted, "Ana will…" would put a task among the decisions.
  if (assignsWork(meeting, text)) return 'unlikely';
  const said = quoted(meeting, 'decision', draft, citations);
  if (!said) return remark ? 'unlikely' : 'failed';
  return remark && isOvertaken(meeting, said.text, remark.sentences)
    ? 'unlikely'
    : { ...found, ...said, origin: 'quote' };
}

/** The speech that proves an item, with the remark that it was written from. */
export function citationsOf(meeting: Meeting, range: Range, draft: Omit<DraftItem, 'confidence'>): number[] {
  const [strongest, ...others] = cite(meeting, draft.text, range);
  if (strongest === undefined) return [];
  const remarked = draft.remark?.sentences.map(({ line }) => line) ?? [];
  const proof = [...new Set([strongest, ...remarked, ...others])].slice(0, MOST_CITATIONS);
  return withTaking(meeting, proof, draft, range);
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
