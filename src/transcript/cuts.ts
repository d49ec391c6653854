import { InputError } from '../core/errors.ts';
import { parseTime, showTime } from './time.ts';
import type { TimedCue } from './timing.ts';
import { splitCue } from './utterances.ts';

/** Seconds from the start, or text such as `4:30`, `1:02:03` or `90s`. */
type Time = number | string;

export type CutOptions = {
  /** Leave out the speech that ends before this time. */
  start?: Time;
  /** Leave out the speech that begins at or after this time. */
  end?: Time;
  /** Leave out all speech that may lie in these ranges: `'40:00-55:00'`, `'40:00-'` or `{ start, end }`. */
  exclude?: (string | { start: Time; end: Time })[];
};

export type Cuts = { start: number; end: number; excluded: [number, number][] };

/** The cuts in seconds, or null when there are none. */
export function parseCuts({ start, end, exclude = [] }: CutOptions): Cuts | null {
  if (start === undefined && end === undefined && exclude.length === 0) return null;
  const [from, to] = toRange(start, end, '--start must come before --end.');
  const excluded = exclude.map((range) => {
    if (typeof range !== 'string')
      return toRange(range.start, range.end, 'A range to exclude must start before it ends.');
    const sides = range.split(/[-–]|\.\./).map((side) => side.trim() || undefined);
    const problem = `--exclude needs a range such as 40:00-55:00, not "${range}".`;
    if (sides.length !== 2 || !sides.some(Boolean)) throw new InputError(problem);
    return toRange(sides[0], sides[1], problem);
  });
  return { start: from, end: to, excluded };
}

export function applyCuts(cues: TimedCue[], { start, end, excluded }: Cuts): { cues: TimedCue[]; warnings: string[] } {
  if (cues.some((cue) => cue.start === null)) {
    throw new InputError(
      '--start, --end and --exclude need a time for all the speech, and this transcript lacks them. Delete the passage from a copy of the file.',
    );
  }
  const warnings = new Set<string>();
  const used = new Set<[number, number]>();
  const kept: TimedCue[] = [];
  let afterCut = false;
  for (const cue of cues.flatMap(splitCue)) {
    // An excluded passage may be confidential, so it is cut by the times that are certain and never by an estimate.
    const [earliest, latest] = cue.bounds!;
    const ranges = excluded.filter(([from, to]) => earliest < to && (latest > from || earliest >= from));
    for (const range of ranges) {
      used.add(range);
      if (cue.start! >= range[1] || cue.until! < range[0])
        warnings.add(
          `The file has no exact times around ${showRange(range)}, so some speech beside that range was left out too.`,
        );
    }
    const outside = cue.start! >= end || (cue.start! < start && cue.until! <= start);
    if (outside && cue.approximate && earliest < end && latest > start)
      warnings.add(
        'The file has no exact time at --start or --end, so the cut is an estimate. Check it with minuta read.',
      );
    if (ranges.length === 0 && !outside) kept.push(afterCut ? { ...cue, opensTurn: true } : cue);
    afterCut = ranges.length > 0;
  }
  if (kept.length === 0)
    throw new InputError(
      `No speech is left after --start, --end and --exclude. It runs from ${showTime(cues[0]!.start!)} to ${showTime(cues.at(-1)!.until!)}.`,
    );
  for (const range of excluded)
    if (!used.has(range)) warnings.add(`Nothing was said in ${showRange(range)}, so nothing was excluded there.`);
  return { cues: kept, warnings: [...warnings] };
}

function showRange([from, to]: [number, number]): string {
  return `${showTime(from)}-${Number.isFinite(to) ? showTime(to) : ''}`;
}

function toRange(start: Time | undefined, end: Time | undefined, problem: string): [number, number] {
  const [from, to] = [
    start === undefined ? 0 : toSeconds(start),
    end === undefined ? Number.POSITIVE_INFINITY : toSeconds(end),
  ];
  if (from >= to) throw new InputError(problem);
  return [from, to];
}

function toSeconds(time: Time): number {
  const seconds = typeof time === 'number' ? time : /[ap]\.?m/i.test(time) ? null : parseTime(time.trim());
  if (seconds === null || !(seconds >= 0))
    throw new InputError(
      `"${time}" is not a time from the start of the meeting. Write it as 4:30, 1:02:03 or in seconds.`,
    );
  return seconds;
}
