import type { Utterance } from '../../core/types.ts';

/** Speech in the unit that its file uses: a word, a caption, a row or a whole turn. */
export type Cue = Utterance & {
  /** Never joined to the cue before it, as after a mark that says someone else is speaking. */
  opensTurn?: boolean;
};

/** What a reader found in one file. */
export type Reading = {
  cues: Cue[];
  warnings?: string[];
  title?: string | null;
  /** Lines that may state the meeting's date, the likeliest first. */
  dateLines?: string[];
  /** The times are seconds since midnight, not since the start. */
  timeOfDay?: boolean;
  /** When the recording began, in seconds since midnight. */
  startedAt?: number | null;
  /** The cues are utterances already. Citations may index them, so they are not joined again. */
  finished?: boolean;
  attendees?: string[];
  agenda?: string[];
};

const LINES_NAMED = 10;

/** The warning for damaged parts of a file, or none. `unit` is what the numbers count. */
export function skipped(what: string, places: number[], unit = 'line'): string[] {
  if (places.length === 0) return [];
  if (places.length === 1) return [`Skipped a damaged ${what} at ${unit} ${places[0]}.`];
  const named = places.slice(0, LINES_NAMED).map((place) => `${unit} ${place}`);
  return [
    `Skipped ${places.length} damaged ${what}s, at ${named.join(', ')}${places.length > LINES_NAMED ? ' and later' : ''}.`,
  ];
}
