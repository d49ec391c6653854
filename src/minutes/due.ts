import { type Deadline, type Meeting, settleDeadline } from '../evidence/index.ts';
import { type Claim, claimOf, type Sentence, says, sentencesAt } from '../evidence/meeting.ts';
import { timePhrases } from '../evidence/times.ts';
import { countShared, fold } from '../transcript/terms.ts';
import { type DraftItem, hasWeighedTaking } from '../writers/writer.ts';
import { remarked } from './remarks.ts';

// A task's deadline, from what the writer proposes and what the rules find in the speech.

const HEDGE = { before: /\b(?:maybe|perhaps|probably|hopefully|possibly) $/i, after: /^,? or (?:so|thereabouts)\b/ };
const SETS_A_LIMIT = /^(?:by|before|within) /i;
/** "Soon" is no deadline. */
const NAMES_A_TIME = /\b(?:before|after|once|when|until|end of|next|hours?|days?|weeks?|months?|tomorrow)\b/;

/** "Send the form by January 15th" has a deadline, though the writer gave none, if those are the speech's words or figures. */
export function withDeadlineApart(meeting: Meeting, draft: DraftItem, citations: number[]): DraftItem {
  const { language } = meeting;
  const written = timePhrases(draft.text, language).at(-1)?.words ?? '';
  if (draft.due || !SETS_A_LIMIT.test(written) || !draft.text.endsWith(` ${written}.`)) return draft;
  // The writer puts spoken numbers into digits.
  const own = claimOf(meeting, written.replace(/(?<=\d)(?:st|nd|rd|th)\b/, ''));
  const isSame = ({ terms, values }: Claim): boolean =>
    values.join() === own.values.join() && countShared(own.terms, terms) === own.terms.size;
  const due = sentencesAt(meeting, citations)
    .flatMap((said) => timePhrases(said.text, language))
    .find(({ words }) => SETS_A_LIMIT.test(words) && isSame(claimOf(meeting, words)))?.words;
  return due ? { ...draft, text: draft.text.replace(` ${written}.`, '.'), due } : draft;
}

/** People mention many times near a task. One is its deadline only if the writer, too, saw that it has one. */
export function agreedDeadline(
  meeting: Meeting,
  draft: DraftItem,
  citations: number[],
  owner: string | null,
): Deadline {
  const { due: proposed = null, text } = draft;
  // The strongest citation may be far back, where the subject was named.
  const lines = remarked(meeting, draft).map(({ line }) => line);
  const deadline = settleDeadline(meeting, [...new Set([...lines, ...citations])], proposed, text, owner);
  if (deadline.due === null) return copiedDeadline(meeting, draft, owner);
  // With no owner to go by, the time may be that of anyone's promise, so the writer must have seen this very one.
  const isSeen =
    timePhrases(proposed ?? '', meeting.language).some(
      ({ words }) => owner !== null || fold(deadline.due ?? '').includes(fold(words)),
    ) || fold(`${text} ${proposed ?? ''}`).includes(fold(deadline.due ?? ''));
  return isSeen ? withHedge(meeting, deadline, citations) : { due: null, dueDate: null };
}

/** "Maybe by Friday" and "next month or so" promise less than their times alone would. */
function withHedge(meeting: Meeting, { due, dueDate }: Deadline, citations: number[]): Deadline {
  const said = sentencesAt(meeting, citations).find(({ text }) => text.includes(due!));
  if (!said) return { due, dueDate };
  const [before, after] = said.text.split(due!) as [string, string];
  const [lead, tail] = [HEDGE.before.exec(before)?.[0] ?? '', HEDGE.after.exec(after)?.[0] ?? ''];
  return { due: lead + due + tail, dueDate: tail ? null : dueDate };
}

/** "Before the next chain meeting" has no set form, so it is taken only where the writer copied it from the remark. */
function copiedDeadline(meeting: Meeting, draft: DraftItem, owner: string | null): Deadline {
  const due = draft.due ?? '';
  const isCopied = (said: Sentence): boolean =>
    said.text.includes(due) &&
    !says(meeting, said, 'not') &&
    !says(meeting, said, 'past') &&
    (said.speaker === owner || !says(meeting, said, 'promise'));
  if (!hasWeighedTaking(draft) || !NAMES_A_TIME.test(due) || !remarked(meeting, draft).some(isCopied))
    return { due: null, dueDate: null };
  return { due, dueDate: null };
}

/** The deadline is shown beside its task. A time with no such word before it may be part of the task. */
export function withoutDeadline(text: string, { due }: Deadline): string {
  return due && SETS_A_LIMIT.test(due) ? text.replace(` ${due}.`, '.') : text;
}
