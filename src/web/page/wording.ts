import type { Utterance } from '../../core/types.ts';
import type { MeetingSummary } from '../../library/types.ts';
import { shortClock } from '../../render/time.ts';

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A YYYY-MM-DD day. The month is a word, so that no reader takes it for the day. */
export function dayName(date: string): string {
  return new Date(date).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
}

/** `12:04`, `~12:04` when interpolated, or `line 12` when there is no time. */
export function placeName({ start, approximate }: Pick<Utterance, 'start' | 'approximate'>, index: number): string {
  return start === null ? `line ${index + 1}` : (approximate ? '~' : '') + shortClock(start);
}

export function meetingName({ title, date }: { title: string | null; date: string | null }): string {
  return title ?? (date ? `Meeting of ${dayName(date)}` : 'Untitled meeting');
}

export function roughly(seconds: number): string {
  return seconds < 50 ? 'under a minute' : `about ${counted(Math.round(seconds / 60), 'minute')}`;
}

export function factsOf({ date, duration, speakers }: Pick<MeetingSummary, 'date' | 'duration' | 'speakers'>): string {
  return [
    date && dayName(date),
    duration && counted(Math.max(1, Math.round(duration / 60)), 'minute'),
    speakers.length && counted(speakers.length, 'speaker'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Meetings in a series share a title, so where several are listed the date tells them apart. */
export function datedName(meeting: { title: string | null; date: string | null }): string {
  return meeting.title && meeting.date ? `${meeting.title}, ${dayName(meeting.date)}` : meetingName(meeting);
}
