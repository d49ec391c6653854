import type { Action, Item, ItemKind } from '../core/types.ts';
import {
  cite,
  commitment,
  type Deadline,
  judge,
  type Meeting,
  quotation,
  type Range,
  settleDeadline,
  settleOwner,
} from '../evidence/index.ts';
import { fold } from '../transcript/terms.ts';
import type { DraftItem } from '../writers/writer.ts';

/** An item that has been cited and checked, but not yet numbered. */
export type Reviewed = Omit<Item, 'id'> & Partial<Pick<Action, 'owner' | 'due' | 'dueDate'>> & { kind: ItemKind };

/** A decision or an action stands from this likelihood up: the geometric mean of the writer's probability and the speech's commitment. */
const LIKELY = { decision: 0.45, action: 0.33 };

/** Cites a drafted item and checks it against that speech. */
export function review(meeting: Meeting, range: Range, draft: DraftItem): Reviewed | 'failed' | 'unlikely' {
  const { kind, text } = draft;
  const citations = cite(meeting, text, range);
  if (citations.length === 0) return 'failed';
  const stands = !draft.unfinished && judge(meeting, text, citations).stands;
  if (kind === 'note' || kind === 'problem') return stands ? { kind, text, citations, origin: 'model' } : 'failed';

  if (Math.sqrt(draft.confidence * commitment(meeting, kind, text, citations)) < LIKELY[kind]) return 'unlikely';
  const item: Reviewed = stands
    ? { kind, text, citations, origin: 'model' }
    : { kind, text: quotation(meeting, text, citations), citations, origin: 'quote' };
  if (kind === 'decision') return item;
  return { ...item, owner: agreedOwner(meeting, draft, citations), ...agreedDeadline(meeting, draft, citations) };
}

/** A wrong owner is worse than none, so when the writer and the speech point to different people, neither is named. */
function agreedOwner(
  meeting: Meeting,
  { owner: proposed = null, text }: DraftItem,
  citations: number[],
): string | null {
  const owner = settleOwner(meeting, citations, proposed, text);
  return proposed === null || proposed === owner ? owner : null;
}

/** People mention many times near a task. One is its deadline only if the writer, too, saw that it has one. */
function agreedDeadline(meeting: Meeting, { due: proposed = null, text }: DraftItem, citations: number[]): Deadline {
  const deadline = settleDeadline(meeting, citations, proposed, text);
  const isSeen = proposed !== null || (deadline.due !== null && fold(text).includes(fold(deadline.due)));
  return isSeen ? deadline : { due: null, dueDate: null };
}
