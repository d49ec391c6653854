import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Action, Item } from '../../core/types.ts';
import type { ItemChange, Section } from '../../library/types.ts';
import type { BareMinutes, MeetingView } from '../protocol.ts';
import { api } from './api.ts';
import { FormDialog } from './dialog.tsx';
import { placeName } from './wording.ts';

/** An item to correct, or without an id one to add. */
export type Draft = Pick<Item, 'text' | 'citations'> & Partial<Action> & { kind: Section };

type Props = {
  meeting: MeetingView;
  draft: Draft;
  onSaved: (minutes: BareMinutes, news: string) => void;
  onClose: () => void;
};

const MOST_CITATIONS = 4;

export function ItemForm({ meeting, draft, onSaved, onClose }: Props): VNode {
  const { id, kind, citations } = draft;
  const [deleting, setDeleting] = useState(false);
  const [day, setDay] = useState(draft.dueDate ?? '');
  const noun = kind === 'summary' ? 'sentence' : kind;

  async function save(field: (name: string) => string): Promise<void> {
    const [owner, due] = [field('owner') || null, field('due') || null];
    // Left without a day, the library works one out from changed words.
    const dueDate = day || (due === draft.due ? null : undefined);
    const change: ItemChange = { text: field('text'), ...(kind === 'action' && { owner, due, dueDate }) };
    if (id) onSaved(await api.correctItem(meeting.id, id, change), 'Saved.');
    else onSaved(await api.addItem(meeting.id, { ...change, kind, citations }), `The ${noun} was added.`);
  }

  if (id && deleting) {
    const remove = async (): Promise<void> => onSaved(await api.deleteItem(meeting.id, id), `The ${noun} was deleted.`);
    return (
      <FormDialog
        key="delete"
        title={`Delete this ${noun}?`}
        action="Delete"
        danger
        onSubmit={remove}
        onClose={onClose}
      >
        <p>{draft.text}</p>
      </FormDialog>
    );
  }
  return (
    <FormDialog
      title={id ? `Edit the ${noun}` : `Add ${kind === 'action' ? 'an' : 'a'} ${noun}`}
      action={id ? 'Save' : 'Add'}
      onSubmit={save}
      onClose={onClose}
      aside={
        id && (
          <button type="button" class="quiet danger" onClick={() => setDeleting(true)}>
            Delete
          </button>
        )
      }
    >
      <label>
        Text
        <textarea
          name="text"
          rows={3}
          required
          dir="auto"
          defaultValue={draft.text}
          onKeyDown={(event) => {
            // An item is one line.
            if (event.key !== 'Enter' || event.isComposing) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
      </label>
      {kind === 'action' && (
        <div class="fields">
          <label>
            Owner
            <input name="owner" list="speakers" autocomplete="off" defaultValue={draft.owner ?? ''} />
          </label>
          <label>
            Deadline, in words
            <input
              name="due"
              autocomplete="off"
              defaultValue={draft.due ?? ''}
              onInput={() => day === draft.dueDate && setDay('')}
            />
          </label>
          <label>
            Day
            <input type="date" value={day} onChange={({ currentTarget }) => setDay(currentTarget.value)} />
          </label>
          <datalist id="speakers">
            {meeting.speakers.map((speaker) => (
              <option key={speaker} value={speaker} />
            ))}
          </datalist>
        </div>
      )}
      {citations
        .slice(0, MOST_CITATIONS)
        .sort((a, b) => a - b)
        .map((line) => {
          const speech = meeting.transcript.utterances[line]!;
          return (
            <blockquote key={line} dir="auto">
              <b>{speech.speaker}</b> {placeName(speech, line)} · {speech.text}
            </blockquote>
          );
        })}
    </FormDialog>
  );
}
