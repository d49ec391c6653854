import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { BareMinutes, MeetingView } from '../protocol.ts';
import { api } from './api.ts';
import { Questions } from './ask.tsx';
import { useLoad, useTitle } from './hooks.ts';
import { type Draft, ItemForm } from './item-form.tsx';
import { MinutesView } from './minutes.tsx';
import { complain, Failure, tell } from './notices.tsx';
import { isUnderWay, RunStatus } from './run.tsx';
import { Toolbar } from './toolbar.tsx';
import { type Spotlight, TranscriptPane } from './transcript.tsx';
import { factsOf, meetingName } from './wording.ts';

/** `lines` are those of the link that was followed, separated by commas. */
export function MeetingScreen({ id, lines }: { id: string; lines: string }): VNode {
  const [commands, setCommands] = useState(0);
  const { data: run, failure: runFailure } = useLoad(
    () => api.run(id),
    [commands],
    ({ job }) => isUnderWay(job),
  );
  const busy = isUnderWay(run?.job ?? null);
  const [runsEnded, setRunsEnded] = useState(0);
  const { data: meeting, failure, set } = useLoad(() => api.meeting(id), [runsEnded, commands]);
  // The meeting says that a job is under way until it has been loaded with the job's result.
  const stale = !busy && run !== undefined && isUnderWay(meeting?.job ?? null);
  useEffect(() => {
    if (stale) setRunsEnded((count) => count + 1);
  }, [stale, run]);

  const [spotlight, setSpotlight] = useState<(Spotlight & { item?: string }) | null>(null);
  const [draft, setDraft] = useState<Draft | null>(null);
  useEffect(() => setSpotlight(lines ? { lines: lines.split(',').map(Number) } : null), [lines]);
  useTitle(meeting ? (busy ? 'Writing… ' : '') + meetingName(meeting) : 'Meeting');

  if (!meeting || !run) {
    return (
      <div class="screen">
        <Failure message={failure || runFailure} />
      </div>
    );
  }

  const keep = (minutes: BareMinutes): void => set((now: MeetingView | undefined) => now && { ...now, minutes });
  const follow = (): void => setCommands((count) => count + 1);
  const start = (detail: string): Promise<void> => api.startRun(id, detail).then(follow);
  const minutes = meeting.minutes ?? run.partial;
  return (
    <div class={spotlight ? 'meeting checking' : 'meeting'}>
      <section class="sheet" aria-label="Minutes">
        <div class="sheet-scroll">
          <h1 dir="auto">{meetingName(meeting)}</h1>
          <p class="muted">{factsOf(meeting)}</p>
          <Toolbar
            meeting={meeting}
            busy={busy}
            onRun={start}
            onRenamed={set}
            onTranscript={() => setSpotlight({ lines: [] })}
          />
          <Failure message={failure || runFailure} />
          {!stale && (
            <RunStatus
              run={run}
              hasMinutes={meeting.hasMinutes}
              onStart={() => start(String(run.job?.options.detail ?? 'standard')).catch(complain)}
              onCancel={() => api.cancelRun(id).then(follow, complain)}
            />
          )}
          {meeting.minutes && (
            <p class="hint">A model wrote these and can be wrong. Click a sentence to see what was said.</p>
          )}
          {minutes && (
            <MinutesView
              minutes={minutes}
              utterances={meeting.transcript.utterances}
              current={spotlight?.item}
              onShow={(item) => setSpotlight({ lines: item.citations, item: meeting.minutes ? item.id : undefined })}
              editing={
                meeting.minutes
                  ? {
                      onEdit: (kind, item) => setDraft({ ...item, kind }),
                      onTick: (action, done) => api.tick(id, action.id, done).then(keep),
                    }
                  : undefined
              }
            />
          )}
        </div>
        <Questions meeting={id} onShow={(cited) => setSpotlight({ lines: cited })} />
      </section>
      <TranscriptPane
        utterances={meeting.transcript.utterances}
        minutes={minutes}
        spotlight={spotlight}
        onAdd={meeting.minutes ? setDraft : undefined}
        onClose={() => setSpotlight(null)}
      />
      {draft && (
        <ItemForm
          meeting={meeting}
          draft={draft}
          onSaved={(saved, news) => {
            keep(saved);
            tell(news);
          }}
          onClose={() => setDraft(null)}
        />
      )}
    </div>
  );
}
