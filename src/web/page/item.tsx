import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Action, Item } from '../../core/types.ts';
import { complain } from './notices.tsx';
import { dayName } from './wording.ts';

export function Sentence({ text, origin }: Pick<Item, 'text' | 'origin'>): VNode {
  return (
    <span class="sentence" dir="auto">
      {origin === 'quote' ? `“${text}”` : text}
    </span>
  );
}

export function Origin({ origin }: Pick<Item, 'origin'>): VNode | null {
  if (origin === 'model') return null;
  return <span class={`tag ${origin}`}>{origin === 'quote' ? 'Quotation, please check' : 'Your edit'}</span>;
}

export function Deadline({ due, dueDate }: Action): VNode | null {
  const day = dueDate && dayName(dueDate);
  if (!due && !day) return null;
  return <span class="due">{due && day && due !== dueDate ? `${due} (${day})` : (day ?? due)}</span>;
}

/** Shows the tick at once, and takes it back if it cannot be saved. */
export function Tick({ action, save }: { action: Action; save?: (done: boolean) => Promise<unknown> }): VNode {
  const [done, setDone] = useState(action.done);
  useEffect(() => setDone(action.done), [action.done]);
  return (
    <label class="tick">
      <input
        type="checkbox"
        aria-label={`Done: ${action.text}`}
        checked={done}
        disabled={!save}
        onChange={({ currentTarget: { checked } }) => {
          setDone(checked);
          save?.(checked).catch((error) => {
            setDone(!checked);
            complain(error);
          });
        }}
      />
    </label>
  );
}
