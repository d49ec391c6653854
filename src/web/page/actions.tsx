import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LibraryAction } from '../../library/types.ts';
import { api } from './api.ts';
import { useLoad, useTitle } from './hooks.ts';
import { Deadline, Origin, Sentence, Tick } from './item.tsx';
import { meetingLink } from './links.ts';
import { Failure } from './notices.tsx';
import { datedName } from './wording.ts';

const NO_OWNER = 'No owner';
const PAGE = 200;

export function ActionsScreen(): VNode {
  // What is ticked off stays in the list until the next visit, so that a slip can be taken back.
  const { data: actions, failure } = useLoad(api.actions, []);
  const [chosen, setChosen] = useState('');
  const [shown, setShown] = useState(PAGE);
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  useTitle('Open actions');

  const keyOf = ({ meeting, id }: LibraryAction): string => `${meeting.id} ${id}`;
  async function tick(action: LibraryAction, done: boolean): Promise<void> {
    await api.tick(action.meeting.id, action.id, done);
    setTicks((earlier) => ({ ...earlier, [keyOf(action)]: done }));
  }

  const sorted = actions?.toSorted(byOwnerThenDeadline) ?? [];
  const wanted = sorted.filter((action) => !chosen || ownerOf(action) === chosen);
  return (
    <div class="screen">
      <div class="row screen-head">
        <h1>Open actions</h1>
        {sorted.length > 0 && (
          <select class="push" aria-label="Owner" onChange={({ currentTarget }) => setChosen(currentTarget.value)}>
            <option value="">Everyone</option>
            {[...new Set(sorted.map(ownerOf))].map((owner) => (
              <option key={owner} value={owner}>
                {owner}
              </option>
            ))}
          </select>
        )}
      </div>
      <Failure message={failure} />
      {actions?.length === 0 && <p class="empty">No meeting has an open action.</p>}
      {[...Map.groupBy(wanted.slice(0, shown), ownerOf)].map(([owner, owned]) => (
        <section key={owner}>
          <h2 class="name">{owner}</h2>
          <ul class="items boxed">
            {owned.map((action) => (
              <li key={keyOf(action)} class="item">
                <Tick action={{ ...action, done: ticks[keyOf(action)] ?? false }} save={(done) => tick(action, done)} />
                <a class="claim" href={meetingLink(action.meeting.id, action.citations)}>
                  <Sentence {...action} />{' '}
                  <span class="facts">
                    <Deadline {...action} /> <span>{datedName(action.meeting)}</span> <Origin {...action} />
                  </span>
                </a>
              </li>
            ))}
          </ul>
        </section>
      ))}
      {wanted.length > shown && (
        <button type="button" onClick={() => setShown(2 * shown)}>
          Show more
        </button>
      )}
    </div>
  );
}

const ownerOf = ({ owner }: LibraryAction): string => owner ?? NO_OWNER;

function byOwnerThenDeadline(a: LibraryAction, b: LibraryAction): number {
  return inOrder(a.owner, b.owner) || inOrder(a.dueDate, b.dueDate);
}

/** What is not known comes last. */
function inOrder(a: string | null, b: string | null): number {
  return a === null || b === null ? Number(a === null) - Number(b === null) : a.localeCompare(b);
}
