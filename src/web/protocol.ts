// What the server and its page say to each other, beyond the library's own types.
import type { Progress, TimedProgress } from '../core/progress.ts';
import type { Item, Minutes, Utterance } from '../core/types.ts';
import type { Job, MeetingName, StoredMeeting } from '../library/types.ts';

/** The transcript is by far the larger part of minutes, so it is sent once and not with every edit. */
export type BareMinutes = Omit<Minutes, 'transcript'>;

export type MeetingView = Omit<StoredMeeting, 'minutes'> & { minutes: BareMinutes | null };

/** A transcript as it was understood, before anything is saved. */
export type Preview = { title: string | null; date: string | null; speakers: string[]; words: number };

export type RunView = { job: Job | null; progress: TimedProgress | null; partial: BareMinutes | null };

export type CitedSpeech = Utterance & { meeting: MeetingName; line: number };

/** An answer from one meeting or from many. It has no sentences when the meetings do not say. */
export type Reply = {
  /** `latest` marks those from the newest of several meetings that answered. */
  sentences: (Pick<Item, 'text' | 'origin'> & { sources: CitedSpeech[]; latest?: boolean })[];
  closest: CitedSpeech[];
  /** How much was read, and any warnings. */
  remarks: string[];
};

/** A line of the response to a question. The last is `done` or `failed`. */
export type AskEvent =
  | { type: 'progress'; progress: Progress }
  | { type: 'partial' | 'done'; reply: Reply }
  | { type: 'failed'; message: string };
