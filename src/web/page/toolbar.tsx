import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MeetingView } from '../protocol.ts';
import { api } from './api.ts';
import { FormDialog } from './dialog.tsx';
import { Icon } from './icon.tsx';
import { Menu } from './menu.tsx';
import { complain, tell } from './notices.tsx';
import { copyForMail, download, FORMAT_NAMES } from './share.ts';
import { meetingName } from './wording.ts';

type Props = {
  meeting: MeetingView;
  busy: boolean;
  onRun: (detail: string) => Promise<void>;
  onRenamed: (meeting: MeetingView) => void;
  onTranscript: () => void;
};

export function Toolbar({ meeting, busy, onRun, onRenamed, onTranscript }: Props): VNode {
  const [open, setOpen] = useState<'rename' | 'run' | 'remove' | null>(null);
  const [cited, setCited] = useState(true);
  const { id, minutes, speakers } = meeting;
  const people = [...new Set([...speakers, ...(minutes?.actions.flatMap(({ owner }) => owner ?? []) ?? [])])];
  const close = (): void => setOpen(null);

  async function rename(field: (name: string) => string): Promise<void> {
    onRenamed(await api.rename(id, field('from'), field('to')));
    tell('Renamed.');
  }

  async function remove(): Promise<void> {
    await api.remove(id);
    location.hash = '#/meetings';
    tell('The meeting was removed.');
  }

  return (
    <div class="row toolbar">
      {minutes && (
        <>
          <button
            type="button"
            class="primary"
            onClick={() => copyForMail(id).then(() => tell('Copied. Paste it into your mail.'), complain)}
          >
            <Icon name="copy" /> Copy for mail
          </button>
          <Menu label="Download">
            {FORMAT_NAMES.map(([format, name]) => (
              <button key={format} type="button" onClick={() => download(meeting, format, cited).catch(complain)}>
                {name} <small>.{format}</small>
              </button>
            ))}
            <label class="toggle">
              <input type="checkbox" checked={cited} onChange={() => setCited(!cited)} /> With citations
            </label>
          </Menu>
        </>
      )}
      <Menu label="More">
        <button type="button" class="narrow-only" onClick={onTranscript}>
          Show the transcript
        </button>
        <button type="button" disabled={people.length === 0} onClick={() => setOpen('rename')}>
          Rename a speaker…
        </button>
        <button type="button" disabled={busy || !minutes} onClick={() => setOpen('run')}>
          Write the minutes again…
        </button>
        <button type="button" class="danger" onClick={() => setOpen('remove')}>
          Remove the meeting…
        </button>
      </Menu>
      {open === 'rename' && (
        <FormDialog title="Rename a speaker" action="Rename" onSubmit={rename} onClose={close}>
          <label>
            Speaker
            <select name="from">
              {people.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <label>
            New name
            <input name="to" autocomplete="off" required />
            <small>Giving another speaker’s name merges the two, which cannot be undone.</small>
          </label>
        </FormDialog>
      )}
      {open === 'run' && (
        <FormDialog
          title="Write the minutes again"
          action="Write again"
          onSubmit={(field) => onRun(field('detail'))}
          onClose={close}
        >
          <p>What you corrected, added, deleted or ticked off stays as you left it.</p>
          <label>
            Detail
            <select name="detail">
              <option value="full">Full: reads every word, and takes longest</option>
              <option value="standard">Standard</option>
              <option value="brief">Brief: fewer notes, and quickest</option>
            </select>
          </label>
        </FormDialog>
      )}
      {open === 'remove' && (
        <FormDialog title="Remove this meeting?" action="Remove" danger onSubmit={remove} onClose={close}>
          <p>
            The transcript and minutes of “{meetingName(meeting)}” will be erased from the library, with your edits.
          </p>
        </FormDialog>
      )}
    </div>
  );
}
