import prettyBytes from 'pretty-bytes';
import { type Progress, stageTimer, type TimedProgress } from '../core/progress.ts';
import { plainLine } from '../render/plain.ts';
import { notify } from './notify.ts';

export type ProgressDisplay = {
  onProgress: (progress: Progress) => void;
  /** Erases the bar. Call it before printing anything else; a later event draws it again. */
  stop: () => void;
  /** Erases the bar, and tells the user. */
  notify: typeof notify;
};

type Output = { write: (text: string) => unknown; isTTY?: boolean; columns?: number };

const redrawMilliseconds = 100;
const plainLineMilliseconds = 15_000;
const barWidth = 20;
const lineStart = '\r';
const eraseToEnd = '\x1b[K';

/** Shows progress on standard error: a bar on a terminal, and elsewhere plain lines that suit a log. */
export function showProgress(output: Output = process.stderr): ProgressDisplay {
  const isTerminal = output.isTTY === true && process.env.TERM !== 'dumb';
  const timed = stageTimer();
  let stage: string | undefined;
  let shownAt = -Infinity;

  function show(progress: TimedProgress): void {
    shownAt = performance.now();
    if (isTerminal) output.write(`${lineStart}${terminalLine(progress, output.columns || 80)}${eraseToEnd}`);
    else output.write(`${[plainLine(progress.stage), figures(progress)].filter(Boolean).join(': ')}\n`);
  }

  function stop(): void {
    if (isTerminal && stage !== undefined) output.write(`${lineStart}${eraseToEnd}`);
    stage = undefined;
  }

  function onProgress(progress: Progress): void {
    if (stage !== progress.stage) {
      stop();
      stage = progress.stage;
      shownAt = -Infinity;
      // The bar gets a line of its own, so that a narrow terminal never cuts the size of a download.
      if (isTerminal) output.write(`${plainLine(stage)}\n`);
    }
    const latest = timed(progress);
    if (performance.now() - shownAt >= (isTerminal ? redrawMilliseconds : plainLineMilliseconds)) show(latest);
  }

  return {
    onProgress,
    stop,
    notify(...messages) {
      stop();
      notify(...messages);
    },
  };
}

function terminalLine(progress: TimedProgress, columns: number): string {
  const { done, total } = progress;
  const filled = Math.floor(barWidth * Math.min(done / total, 1));
  const bar = total > 0 ? `${'█'.repeat(filled).padEnd(barWidth, '░')} ` : '';
  // A line that wraps cannot be drawn over.
  return `  ${bar}${figures(progress)}`.slice(0, columns - 1);
}

function figures({ done, total, unit, detail, secondsLeft }: TimedProgress): string {
  const parts: string[] = [];
  if (total > 0 && done > 0) {
    parts.push(`${Math.floor(100 * Math.min(done / total, 1))}%`);
    if (unit === 'bytes') parts.push(`${prettyBytes(done)} of ${prettyBytes(total)}`);
  }
  return [...parts, secondsLeft === null ? '' : timeLeft(Math.ceil(secondsLeft)), plainLine(detail ?? '')]
    .filter(Boolean)
    .join(', ');
}

function timeLeft(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${seconds} s left`;
  return minutes < 60 ? `${minutes} min left` : `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}
