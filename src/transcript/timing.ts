import type { Cue } from './formats/reading.ts';
import { countWords } from './words.ts';

/** A cue with the span of time in which it was said, where the file leaves that open. */
export type TimedCue = Cue & {
  /** Its end, or else an estimate. */
  until: number | null;
  /** It was certainly said between these two times. */
  bounds: [earliest: number, latest: number] | null;
};

const SECONDS_A_WORD = 0.4;
/** Slow speech. Time beyond this pace is taken for silence. */
const MOST_SECONDS_A_WORD = 0.8;
/** Under a minute of speech is near enough to its mark; spreading it would only guess where the silence was. */
const WORDS_WORTH_SPREADING = 150;

/** Estimates the ends that a file lacks, and spreads the turns under one time mark across the time to the next. */
export function estimateTimes(cues: Cue[]): TimedCue[] {
  const timed: TimedCue[] = [];
  for (let first = 0, next = 1; first < cues.length; first = next++) {
    const { start } = cues[first]!;
    if (start === null) {
      timed.push({ ...cues[first]!, until: null, bounds: null });
      continue;
    }
    while (cues[next]?.approximate && cues[next]!.start === start) next++;
    const section = cues.slice(first, next);
    const words = section.reduce((sum, cue) => sum + countWords(cue.text), 0);
    const nextStart = cues[next]?.start ?? null;
    const mark = nextStart !== null && nextStart >= start ? nextStart : null;
    const span = mark === null ? words * SECONDS_A_WORD : Math.min(mark - start, words * MOST_SECONDS_A_WORD);
    const alone = section.length === 1;
    const pace = alone || words >= WORDS_WORTH_SPREADING ? span / words : 0;
    const latest = alone && !section[0]!.approximate ? start + span : (mark ?? Number.POSITIVE_INFINITY);
    let said = 0;
    for (const cue of section) {
      const from = start + said * pace;
      said += countWords(cue.text);
      const end = cue.end === null ? null : Math.max(cue.end, from);
      timed.push({ ...cue, start: from, end, until: end ?? start + said * pace, bounds: [start, end ?? latest] });
    }
  }
  return timed;
}
