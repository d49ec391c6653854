import type { Action, Item, ItemKind } from '../core/types.ts';
import {
  cite,
  commitment,
  judge,
  type Meeting,
  quotation,
  type Range,
  settleDeadline,
  settleOwner,
} from '../evidence/index.ts';
import type { DraftItem } from '../writers/writer.ts';

/** An item that has been cited and checked, but not yet numbered. */
export type Reviewed = Omit<Item, 'id'> & Partial<Pick<Action, 'owner' | 'due' | 'dueDate'>> & { kind: ItemKind };

/** A decision or an action stands from this likelihood up. */
const LIKELY = { decision: 0.3, action: 0.3 };

/** Cites a drafted item and checks it against that speech. Returns nothing for one that does not stand. */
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
  const owner = settleOwner(meeting, citations, draft.owner ?? null, text);
  return { ...item, owner, ...settleDeadline(meeting, citations, draft.due ?? null, text) };
}
