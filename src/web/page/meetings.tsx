import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { MeetingSummary } from '../../library/types.ts';
import { api } from './api.ts';
import { useLoad, useTitle } from './hooks.ts';
import { Icon } from './icon.tsx';
import { meetingLink } from './links.ts';
import { Failure } from './notices.tsx';
import { isUnderWay } from './run.tsx';
import { counted, factsOf, meetingName } from './wording.ts';

const PAGE = 50;
const STATES = { queued: 'Waiting', running: 'Writing…', failed: 'Failed', cancelled: 'Cancelled' };

export function MeetingsScreen({ onFiles }: { onFiles: (files: File[]) => void }): VNode {
  const { data: meetings = [], failure } = useLoad(api.meetings, [], (all) => all.some(({ job }) => isUnderWay(job)));
  const [shown, setShown] = useState(PAGE);
  const chooser = useRef<HTMLInputElement>(null);
  useTitle('Meetings');
  return (
    <div class="screen">
      <section class="drop">
        <Icon name="upload" />
        <h1>Drop a transcript here</h1>
        <p class="muted">From Zoom, Teams, Meet, Webex, Otter or Whisper, as text, subtitles or Word.</p>
        <div class="row">
          <button type="button" class="primary" onClick={() => chooser.current?.click()}>
            Choose a file
          </button>
          <button type="button" onClick={() => onFiles([])}>
            Paste text
          </button>
        </div>
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            if (input.files?.length) onFiles([...input.files]);
            // Otherwise choosing the same file again would do nothing.
            input.value = '';
          }}
        />
      </section>
      <Failure message={failure} />
      {meetings.length > 0 && (
        <section>
          <h2>{counted(meetings.length, 'meeting')}</h2>
          <ul class="cards">
            {meetings.slice(0, shown).map((meeting) => (
              <li key={meeting.id}>
                <a class="card" href={meetingLink(meeting.id)}>
                  <span>
                    <b dir="auto">{meetingName(meeting)}</b>
                    <small>{factsOf(meeting)}</small>
                  </span>
                  <Standing {...meeting} />
                </a>
              </li>
            ))}
          </ul>
          {meetings.length > shown && (
            <button type="button" onClick={() => setShown(2 * shown)}>
              Show older meetings
            </button>
          )}
        </section>
      )}
    </div>
  );
}

function Standing({ job, hasMinutes, openActions }: MeetingSummary): VNode | null {
  if (job && !(hasMinutes && job.state === 'cancelled'))
    return <span class={`tag ${job.state}`}>{STATES[job.state]}</span>;
  if (!hasMinutes) return <span class="tag">No minutes yet</span>;
  return openActions > 0 ? <span class="tag">{counted(openActions, 'open action')}</span> : null;
}
