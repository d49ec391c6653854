import * as z from 'zod';
import type { Action, Minutes, Transcript } from '../core/types.ts';

export const SECTIONS = ['summary', 'decision', 'action', 'problem', 'note'] as const;
/** The part of the minutes in which an item stands. */
export type Section = (typeof SECTIONS)[number];

export const jobSchema = z.object({
  state: z.enum(['queued', 'running', 'failed', 'cancelled']),
  /** The run's options, as the caller gave them. */
  options: z.record(z.string(), z.unknown()).default({}),
  /** Why it failed. */
  message: z.string().nullable().default(null),
});
/** A run that has not produced minutes yet. Saving the minutes ends it. */
export type Job = z.output<typeof jobSchema>;
export type JobChange = z.input<typeof jobSchema>;

export type MeetingName = {
  /** Twelve hexadecimal digits, from a hash of the speech. */
  id: string;
  title: string | null;
  /** YYYY-MM-DD. */
  date: string | null;
};

export type MeetingSummary = MeetingName & {
  /** When it was added, as an ISO time. */
  added: string;
  /** Seconds, where the transcript has times. */
  duration: number | null;
  speakers: string[];
  hasMinutes: boolean;
  openActions: number;
  job: Job | null;
};

/** The transcript and the minutes both have the user's edits in them. */
export type StoredMeeting = MeetingSummary & { transcript: Transcript; minutes: Minutes | null };

/** `ranges` are the [start, end) offsets of the matching words in `text`. */
export type Snippet = { text: string; ranges: [number, number][] };

export type SearchHit = {
  meeting: MeetingName;
  /** Where the words were found. */
  kind: 'speech' | 'title' | Section;
  /** The id of the item, for a hit in the minutes. */
  item: string | null;
  /** The utterance that matched, or the item's strongest citation. */
  utterance: number | null;
  /** Seconds from the start of the meeting. */
  time: number | null;
  speaker: string | null;
  snippet: Snippet;
};

export type SearchOptions = {
  /** The most hits to return, up to 1,000. Default: 20. */
  limit?: number;
  /** Search only the meeting with this id. */
  meeting?: string;
};

/** `time` is that of the action's strongest citation. */
export type LibraryAction = Action & { meeting: MeetingName; time: number | null };

export type ActionFilter = {
  /** A name or some of its words, in any case: `ana` finds "Silva, Ana". `null` finds actions without an owner. */
  owner?: string | null;
  /** Include the actions that are done. Default: false. */
  all?: boolean;
};

/** What is left out stays as it is. All but `text` are for actions only. */
export type ItemChange = {
  text?: string;
  owner?: string | null;
  due?: string | null;
  /** YYYY-MM-DD. Default: worked out from a changed `due` and the meeting's date. */
  dueDate?: string | null;
};

export type NewItem = ItemChange & {
  kind: Section;
  /** The selected utterances. The first four are cited, and `text` defaults to the words of all. */
  citations: number[];
};
