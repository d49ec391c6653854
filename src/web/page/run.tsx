import type { VNode } from 'preact';
import prettyBytes from 'pretty-bytes';
import type { TimedProgress } from '../../core/progress.ts';
import type { Job } from '../../library/types.ts';
import type { RunView } from '../protocol.ts';
import { roughly } from './wording.ts';

type Props = { run: RunView; hasMinutes: boolean; onStart: () => void; onCancel: () => void };

export const isUnderWay = (job: Job | null): boolean => job?.state === 'queued' || job?.state === 'running';

/** How the writing of the minutes stands, when there is anything to say. */
export function RunStatus({ run: { job, progress }, hasMinutes, onStart, onCancel }: Props): VNode | null {
  if (isUnderWay(job)) {
    const stage = progress?.stage ?? (job?.state === 'queued' ? 'Waiting for another meeting to finish' : 'Starting');
    const share = progress?.total ? Math.min(1, progress.done / progress.total) : undefined;
    return (
      <div class="run">
        <div class="row">
          <p>
            <b role="status">{stage}</b>
            <small>{(progress && figures(progress)) || 'You can close this page and come back.'}</small>
          </p>
          <button type="button" class="push" onClick={onCancel}>
            Cancel
          </button>
        </div>
        {share === undefined ? (
          <progress key="unknown" aria-label={stage} />
        ) : (
          <progress aria-label={stage} value={share} />
        )}
      </div>
    );
  }
  if (hasMinutes && job?.state !== 'failed') return null;
  return (
    <div class="run">
      <div class="row">
        <p role="status">
          <b>{job?.state === 'failed' ? 'The minutes could not be written.' : 'This meeting has no minutes yet.'}</b>
          <small>{job?.state === 'cancelled' ? 'Writing was cancelled.' : job?.message}</small>
        </p>
        <button type="button" class="primary push" onClick={onStart}>
          {job?.state === 'failed' ? 'Try again' : 'Write minutes'}
        </button>
      </div>
    </div>
  );
}

function figures({ done, total, unit, secondsLeft }: TimedProgress): string {
  if (total === 0) return '';
  const amount =
    unit === 'bytes'
      ? `${prettyBytes(done)} of ${prettyBytes(total)}`
      : `${Math.floor(100 * Math.min(1, done / total))}%`;
  return secondsLeft === null ? amount : `${amount} · ${roughly(secondsLeft)} left in this step`;
}
