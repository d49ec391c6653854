import type { TargetedKeyboardEvent, VNode } from 'preact';
import type { Action, Item, Utterance } from '../../core/types.ts';
import type { Section } from '../../library/types.ts';
import { PHRASES } from '../../render/phrases.ts';
import type { BareMinutes } from '../protocol.ts';
import { Icon } from './icon.tsx';
import { Deadline, Origin, Sentence, Tick } from './item.tsx';
import { placeName } from './wording.ts';

type Props = {
  minutes: BareMinutes;
  utterances: Utterance[];
  /** The item whose speech is highlighted. */
  current: string | undefined;
  onShow: (item: Item) => void;
  /** Absent while the minutes are still being written. */
  editing?: {
    onEdit: (kind: Section, item: Item | Action) => void;
    onTick: (action: Action, done: boolean) => Promise<void>;
  };
};

const words = PHRASES.en;

/** What was decided and who does what come first, as they are what most readers came for. */
export function MinutesView({ minutes, utterances, current, onShow, editing }: Props): VNode {
  function list(kind: Section, items: (Item | Action)[], whenEmpty: string): VNode {
    if (items.length === 0) return <p class="empty">{editing ? whenEmpty : 'Nothing so far.'}</p>;
    return <ul class="items">{items.map((item) => row(kind, item))}</ul>;
  }

  function row(kind: Section, item: Item | Action): VNode {
    const action = 'done' in item ? item : undefined;
    const strongest = item.citations[0] ?? -1;
    const speech = utterances[strongest];
    return (
      <li key={item.id} class={item.id === current ? 'item current' : 'item'}>
        {action && <Tick action={action} save={editing && ((done) => editing.onTick(action, done))} />}
        <button
          type="button"
          class="claim"
          aria-current={item.id === current}
          onClick={() => onShow(item)}
          onKeyDown={move}
        >
          <span lang={minutes.language}>
            <Sentence {...item} />
          </span>{' '}
          <span class={action ? 'facts' : 'facts inline'}>
            {action && (action.owner ? <b class="owner">{action.owner}</b> : <i>{words.noOwner}</i>)}{' '}
            {action && <Deadline {...action} />} {speech && <span class="at">{placeName(speech, strongest)}</span>}{' '}
            <Origin {...item} />
          </span>
        </button>
        {editing && (
          <button
            type="button"
            class="quiet edit"
            title="Edit"
            aria-label={`Edit: ${item.text}`}
            onClick={() => editing.onEdit(kind, item)}
          >
            <Icon name="edit" />
          </button>
        )}
      </li>
    );
  }

  const { dropped, warnings } = minutes;
  const leftOut = dropped === 1 ? words.droppedOne : words.droppedMany.replace('#', String(dropped));
  return (
    <div class="minutes">
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
      <h2>{words.decisions}</h2>
      {list('decision', minutes.decisions, words.noDecisions)}
      <h2>{words.actions}</h2>
      {list('action', minutes.actions, words.noActions)}
      <h2>{words.problems}</h2>
      {list('problem', minutes.problems, words.noProblems)}
      <h2>{words.summary}</h2>
      {list('summary', minutes.summary, words.noSummary)}
      <h2>{words.notes}</h2>
      {minutes.topics.length === 0 && list('note', [], words.noNotes)}
      {minutes.topics.map(({ title, notes }, at) => (
        <div key={at}>
          <h3 dir="auto">{title}</h3>
          {list('note', notes, words.noNotes)}
        </div>
      ))}
      {dropped > 0 && <p class="remark">{leftOut}</p>}
    </div>
  );
}

/** Up and down check one item after another, and right goes over to the speech. */
function move(event: TargetedKeyboardEvent<HTMLButtonElement>): void {
  const step = { ArrowUp: -1, ArrowDown: 1, ArrowRight: 0 }[event.key];
  if (step === undefined || event.altKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const claims = [...document.querySelectorAll<HTMLElement>('.claim')];
  const claim = claims[claims.indexOf(event.currentTarget) + step];
  claim?.focus();
  claim?.click();
  if (step === 0) requestAnimationFrame(() => document.querySelector<HTMLElement>('.time[tabindex="0"]')?.focus());
}
