import prettyBytes from 'pretty-bytes';
import type { Progress } from '../core/progress.ts';
import { plainLine } from '../render/plain.ts';

export type ProgressDisplay = {
  onProgress: (progress: Progress) => void;
  /** Erases the bar. Call it before printing anything else; a later event draws it again. */
  stop: () => void;
};

type Output = { write: (text: string) => unknown; isTTY?: boolean; columns?: number };

/** A stage, timed from its first event: work that was resumed says nothing about the present speed. */
type Stage = { first: Progress; latest: Progress; startedAt: number; shownAt: number };

const redrawMilliseconds = 100;
const plainLineMilliseconds = 15_000;
const barWidth = 20;
const lineStart = '\r';
const eraseToEnd = '\x1b[K';

/** Shows progress on standard error: a bar on a terminal, and elsewhere plain lines that suit a log. */
export function showProgress(output: Output = process.stderr): ProgressDisplay {
  const isTerminal = output.isTTY === true && process.env.TERM !== 'dumb';
  let stage: Stage | undefined;

  function show(current: Stage): void {
    current.shownAt = performance.now();
    if (isTerminal) output.write(`${lineStart}${terminalLine(current, output.columns || 80)}${eraseToEnd}`);
    else output.write(`${[plainLine(current.latest.stage), figures(current)].filter(Boolean).join(': ')}\n`);
  }

  function stop(): void {
    if (isTerminal && stage) output.write(`${lineStart}${eraseToEnd}`);
    stage = undefined;
  }

  function onProgress(progress: Progress): void {
    const now = performance.now();
    if (stage?.latest.stage !== progress.stage) {
      stop();
      stage = { first: progress, latest: progress, startedAt: now, shownAt: -Infinity };
      // The bar gets a line of its own, so that a narrow terminal never cuts the size of a download.
      if (isTerminal) output.write(`${plainLine(progress.stage)}\n`);
    }
    if (progress.done < stage.latest.done) stage = { ...stage, first: progress, startedAt: now };
    stage.latest = progress;
    if (now - stage.shownAt >= (isTerminal ? redrawMilliseconds : plainLineMilliseconds)) show(stage);
  }

  return { onProgress, stop };
}

function terminalLine(stage: Stage, columns: number): string {
  const { done, total } = stage.latest;
  const filled = Math.floor(barWidth * Math.min(done / total, 1));
  const bar = total > 0 ? `${'█'.repeat(filled).padEnd(barWidth, '░')} ` : '';
  // A line that wraps cannot be drawn over.
  return `  ${bar}${figures(stage)}`.slice(0, columns - 1);
}

function figures(stage: Stage): string {
  const { done, total, unit, detail } = stage.latest;
  const parts: string[] = [];
  if (total > 0 && done > 0) {
    parts.push(`${Math.floor(100 * Math.min(done / total, 1))}%`);
    if (unit === 'bytes') parts.push(`${prettyBytes(done)} of ${prettyBytes(total)}`);
  }
  return [...parts, timeLeft(stage), plainLine(detail ?? '')].filter(Boolean).join(', ');
}

function timeLeft({ first, latest, startedAt }: Stage): string {
  const elapsed = (performance.now() - startedAt) / 1000;
  if (elapsed < 1 || latest.done <= first.done || latest.done >= latest.total) return '';
  const seconds = Math.ceil((elapsed * (latest.total - latest.done)) / (latest.done - first.done));
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${seconds} s left`;
  return minutes < 60 ? `${minutes} min left` : `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}
