// Several files as one meeting: parts in order, and chat merged in by time.
import { basename } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { Cue, Reading } from './formats/reading.ts';
import { DAY, showTime } from './time.ts';
import { estimateTimes, type TimedCue } from './timing.ts';
import { plainWords } from './words.ts';

export type Part = Reading & { name: string; date: string | null };

const PHRASE_WORDS = 5;
/** Two recognisers' versions of one call shared 40% of their phrases, and two calls of one group 3% at most. */
const MOST_SHARED = 0.25;
const NUMBERED_VOICE = /^(?:(?:speaker|spk)[ _]?(?:\d+|[A-Z])|[A-Z])$/i;

export type Meeting = { speech: TimedCue[]; chat: TimedCue[]; warnings: string[]; chatPlacedByGuess: boolean };

/** Puts every part on one time line. `clock` is the time of day at which the recording began, if the user gave it. */
export function combineParts(parts: Part[], clock: number | null): Meeting {
  const isChat = (part: Part): boolean => !part.finished && part.cues.every((cue) => cue.chat);
  const spoken = parts.some((part) => !isChat(part)) ? parts.filter((part) => !isChat(part)) : parts;
  const typed = parts.filter((part) => !spoken.includes(part));
  refuseRepeats(spoken);
  refuseRepeats(typed);

  const warnings: string[] = [];
  const origin = clock ?? spoken[0]!.startedAt ?? (spoken[0]!.timeOfDay ? firstStart(spoken[0]!.cues) : null);
  const sequence: TimedCue[][] = [];
  const offsets: number[] = [];
  let reached = 0;
  for (const [index, part] of spoken.entries()) {
    let cues = part.timeOfDay ? sinceOrigin(part.cues, origin ?? firstStart(part.cues) ?? 0) : part.cues;
    const restarts = (firstStart(cues) ?? reached) < reached - 5;
    offsets.push(restarts ? reached : 0);
    if (restarts) {
      warnings.push(`${basename(part.name)}: Its times start again, so they are counted on from ${showTime(reached)}.`);
      cues = shift(cues, (time) => time + reached);
    }
    // Each recording numbers its voices afresh, so `Speaker 1` need not be the same person twice.
    if (restarts && cues.some((cue) => NUMBERED_VOICE.test(cue.speaker ?? ''))) {
      warnings.push(
        `${basename(part.name)}: Its numbered speakers are kept apart as "(part ${index + 1})". Merge them with --speaker.`,
      );
      cues = cues.map((cue) =>
        NUMBERED_VOICE.test(cue.speaker ?? '') ? { ...cue, speaker: `${cue.speaker} (part ${index + 1})` } : cue,
      );
    }
    const timed = estimateTimes(cues);
    reached = timed.reduce((latest, cue) => Math.max(latest, cue.end ?? cue.start ?? 0), reached);
    sequence.push(timed);
  }

  const speech = sequence.flat();
  const unplaced = origin === null ? typed.filter((part) => part.timeOfDay) : [];
  const guess = unplaced[0] ? (firstStart(unplaced[0].cues) ?? 0) - (firstStart(speech) ?? 0) : 0;
  if (typed.length > 0 && firstStart(speech) === null)
    warnings.push('The transcript has no times, so the chat follows it.');
  else if (unplaced.length > 0)
    warnings.push(
      'The chat has times of day and the transcript has not, so its first message was put at the first speech. Give --clock to place it exactly.',
    );
  const chat = typed
    .flatMap((part, index) =>
      // The nth chat that counts from zero belongs to the nth recording.
      (part.timeOfDay
        ? sinceOrigin(part.cues, origin ?? guess)
        : shift(part.cues, (time) => time + (offsets[index] ?? 0))
      ).map((cue) => ({
        ...cue,
        approximate: unplaced.includes(part),
      })),
    )
    .map((cue): TimedCue => ({ ...cue, until: cue.start, bounds: cue.start === null ? null : [cue.start, cue.start] }))
    .sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
  return { speech, chat, warnings, chatPlacedByGuess: unplaced.length > 0 };
}

/** Puts each message after the speech that had begun when it was sent. */
export function mergeByTime<T extends Cue>(speech: T[], chat: T[]): T[] {
  const merged: T[] = [];
  let next = 0;
  for (const said of speech) {
    while (next < chat.length && said.start !== null && (chat[next]!.start ?? 0) < said.start)
      merged.push(chat[next++]!);
    merged.push(said);
  }
  return merged.concat(chat.slice(next));
}

export function refuseMixedDates(parts: Part[]): void {
  const [first, ...rest] = parts.filter((part) => part.date);
  const other = rest.find((part) => part.date !== first!.date);
  if (!first || !other) return;
  throw new InputError(
    `${first.name} is dated ${first.date} and ${other.name} ${other.date}, so they are not parts of one meeting. Read them one at a time, or give --date if they are.`,
  );
}

function refuseRepeats(parts: Part[]): void {
  if (parts.length < 2) return;
  const phrases = parts.map((part) => {
    const words = part.cues.flatMap((cue) => plainWords(cue.text));
    const length = Math.max(words.length - PHRASE_WORDS + 1, 1);
    return new Set(Array.from({ length }, (_, index) => words.slice(index, index + PHRASE_WORDS).join(' ')));
  });
  for (const [later, own] of phrases.entries()) {
    for (const [earlier, other] of phrases.slice(0, later).entries()) {
      const shared = [...own].filter((phrase) => other.has(phrase)).length;
      if (shared <= MOST_SHARED * Math.min(own.size, other.size)) continue;
      throw new InputError(
        `${parts[later]!.name} repeats the speech in ${parts[earlier]!.name}, so they are not parts of one meeting. Give only one of them.`,
      );
    }
  }
}

function firstStart(cues: Cue[]): number | null {
  return cues.find((cue) => cue.start !== null)?.start ?? null;
}

/** Times of day as times from `origin`, across midnight too. What came shortly before it is put at zero. */
function sinceOrigin(cues: Cue[], origin: number): Cue[] {
  return shift(cues, (time) => {
    const since = (((time - origin) % DAY) + DAY) % DAY;
    return since > DAY * 0.75 ? 0 : since;
  });
}

function shift(cues: Cue[], move: (time: number) => number): Cue[] {
  return cues.map((cue) => ({
    ...cue,
    start: cue.start === null ? null : move(cue.start),
    end: cue.end === null ? null : move(cue.end),
  }));
}
