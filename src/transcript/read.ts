import { basename, dirname } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { Transcript, Utterance } from '../core/types.ts';
import { type Corrections, renameSpeakers, spellingsFromRoll, unmatchedSpeakers, wordReplacer } from './corrections.ts';
import { applyCuts, type CutOptions, type Cuts, parseCuts } from './cuts.ts';
import { findDate } from './dates.ts';
import { leastWords } from './estimate.ts';
import { readText } from './formats/index.ts';
import { readUtterances } from './formats/json.ts';
import { LAYOUTS, type Layout } from './formats/layouts.ts';
import type { Cue, Reading } from './formats/reading.ts';
import { checkSize, checkWords } from './limits.ts';
import { combineParts, type Meeting, mergeByTime, type Part, refuseMixedDates } from './parts.ts';
import { contentOf, readBytes } from './source.ts';
import { decodeText } from './text.ts';
import { parseClock } from './time.ts';
import { joinCues, keepUtterances } from './utterances.ts';
import { countWords, tidy } from './words.ts';

/** A path, a file's text or bytes, or utterances. `name` is used in messages, and may hold the meeting's date. */
export type Source =
  | string
  | { text: string; name?: string }
  | { bytes: Uint8Array; name?: string }
  | (Pick<Transcript, 'utterances'> & Partial<Transcript>);

export type ReadOptions = CutOptions & {
  /** The layout of the files. Default: recognised from their content. */
  from?: Layout;
  /** Default: the title in the file, if any. */
  title?: string;
  /** YYYY-MM-DD. Default: the date in the file, else in its name, else none. */
  date?: string;
  /** The time of day at which the recording began, such as `14:05`. It places a chat log that has times of day. */
  clock?: string;
  /** The roll. It supplies names and spellings, never facts. */
  attendees?: string[];
  /** The agenda's headings. They supply topic titles, never facts. */
  agenda?: string[];
  /** New names by speaker label, such as `{ 'Speaker 1': 'Ana' }`. Two labels given one name are merged. */
  speakers?: Corrections;
  /** Misheard words and what was meant, such as `{ 'pre-door': 'Praetor' }`. Whole words match, in any case. */
  replace?: Corrections;
};

/**
 * Reads one meeting from one source or from several: its parts in order, and its chat.
 *
 * @example
 * const { transcript, warnings } = await readTranscript('call.vtt', { speakers: { 'Speaker 1': 'Ana' } });
 */
export async function readTranscript(
  sources: Source | Source[],
  options: ReadOptions = {},
): Promise<{ transcript: Transcript; warnings: string[] }> {
  const { date, clock, cuts } = checkOptions(options);
  const { parts, warnings } = await readParts([sources].flat(), options);
  if (!date) refuseMixedDates(parts);
  const meeting = combineParts(parts, clock);
  const speech = toUtterances(
    meeting,
    cuts,
    parts.every((part) => part.finished),
  );
  const attendees = options.attendees?.length
    ? options.attendees.map(tidy)
    : parts.find((part) => part.attendees)?.attendees;
  const agenda = options.agenda?.length ? options.agenda.map(tidy) : parts.find((part) => part.agenda)?.agenda;
  const replace = wordReplacer(options.replace ?? {});
  const read: Transcript = {
    title: tidy(options.title ?? parts.find((part) => part.title)?.title ?? '') || null,
    date: date ?? parts.find((part) => part.date)?.date ?? null,
    utterances: speech.utterances.map((utterance) => ({ ...utterance, text: replace(utterance.text) })),
    ...(attendees && { attendees }),
    ...(agenda && { agenda }),
  };
  const renamed = renameSpeakers(read, options.speakers ?? {});
  return {
    transcript: renameSpeakers(renamed, spellingsFromRoll(renamed, options.attendees ?? [])),
    warnings: [
      ...warnings,
      ...meeting.warnings,
      ...speech.warnings,
      ...unmatchedSpeakers(read, options.speakers ?? {}),
    ],
  };
}

function checkOptions(options: ReadOptions): { date: string | null; clock: number | null; cuts: Cuts | null } {
  if (options.from !== undefined && !LAYOUTS.includes(options.from)) {
    throw new InputError(`--from must be one of ${LAYOUTS.join(', ')}, not "${options.from}".`);
  }
  const { date } = findDate([options.date ?? '']);
  if (options.date !== undefined && !date)
    throw new InputError(`--date needs a day as YYYY-MM-DD, not "${options.date}".`);
  const clock = parseClock(options.clock?.trim() ?? '');
  if (options.clock !== undefined && clock === null)
    throw new InputError(`--clock needs a time of day such as 14:05, not "${options.clock}".`);
  return { date, clock, cuts: parseCuts(options) };
}

async function readParts(sources: Source[], options: ReadOptions): Promise<{ parts: Part[]; warnings: string[] }> {
  if (sources.length === 0) throw new InputError('No transcript was given.');
  const parts: Part[] = [];
  const warnings: string[] = [];
  let words = 0;
  for (const [index, source] of sources.entries()) {
    const path = typeof source === 'string' ? source : 'name' in source ? source.name : undefined;
    const name = path ?? (sources.length > 1 ? `Part ${index + 1}` : '');

    try {
      const reading = await readSource(source, options);
      const cues = reading.cues.map(tidyCue).filter((cue) => cue.text);
      words += cues.reduce((sum, cue) => sum + countWords(cue.text), 0);
      checkWords(words);
      const notices = reading.warnings ?? [];
      // A chat of private messages alone is no reason to refuse the meeting that it came with.
      const emptyChat = sources.length > 1 && cues.length === 0 && reading.timeOfDay && notices.length > 0;
      if (!emptyChat && !cues.some((cue) => holdsWords(cue.text)))
        throw new InputError(['The file holds no speech.', ...notices].join(' '));
      const { date, ambiguous } = findDate([
        ...(reading.dateLines ?? []),
        ...(reading.finished ? [] : datedNames(path)),
      ]);
      if (ambiguous && !options.date)
        notices.push(`The date ${ambiguous} could be day first or month first, so it is not used. Give --date.`);
      // Warnings are printed in the minutes, which must not give away the user's folders.
      warnings.push(...notices.map((notice) => (name ? `${basename(name)}: ${notice}` : notice)));
      if (!emptyChat) parts.push({ ...reading, cues, name, date });
    } catch (error) {
      if (!(error instanceof InputError) || !name) throw error;
      throw new InputError(`${name}: ${error.message}`, { cause: error.cause });
    }
  }
  if (parts.length === 0) throw new InputError(['The files hold no speech.', ...warnings].join(' '));
  return { parts, warnings };
}

async function readSource(source: Source, { from, attendees = [], speakers = {} }: ReadOptions): Promise<Reading> {
  const roll = [...attendees, ...Object.keys(speakers)];
  // A Word file may hold any layout of text.
  const layout = from === 'docx' ? undefined : from;
  const read = async (content: string | Uint8Array): Promise<Reading> => {
    const isText = typeof content === 'string';
    checkWords(await leastWords(isText ? Buffer.from(content) : content, layout, roll));
    return readText(isText ? content : decodeText(content), layout, roll);
  };
  if (typeof source === 'string') return read(await contentOf(await readBytes(source)));
  if ('bytes' in source) return read(await contentOf(source.bytes));
  if ('utterances' in source)
    return {
      cues: readUtterances(source.utterances),
      finished: true,
      title: source.title,
      dateLines: [source.date ?? ''],
      attendees: source.attendees,
      agenda: source.agenda,
    };
  checkSize(Buffer.byteLength(source.text));
  return read(source.text);
}

/** minuta's own text and subtitles mark a typed message as `Ana (chat)`. */
function tidyCue(cue: Cue): Cue {
  const tidied = { ...cue, text: tidy(cue.text) };
  return cue.speaker?.endsWith('(chat)')
    ? { ...tidied, speaker: tidy(cue.speaker.slice(0, -6)) || null, chat: true }
    : tidied;
}

/** Marks such as `[Music]` and `[BLANK_AUDIO]` are what a recogniser writes for no speech. */
function holdsWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text.replace(/\[[^[\]]{0,40}\]|\([^()]{0,40}\)/g, ''));
}

/** The file's name, and its folder's where Zoom named that after the meeting. */
function datedNames(path = ''): string[] {
  const folder = basename(dirname(path));
  return /^\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d /.test(folder) ? [basename(path), folder] : [basename(path)];
}

function toUtterances(
  meeting: Meeting,
  cuts: Cuts | null,
  finished: boolean,
): { utterances: Utterance[]; warnings: string[] } {
  if (cuts && meeting.chatPlacedByGuess) {
    throw new InputError(
      'The chat has times of day, so it cannot be cut with the transcript. Give --clock, the time of day at which the recording began.',
    );
  }
  const all = [...meeting.speech, ...meeting.chat];
  const { cues, warnings } = cuts ? applyCuts(all, cuts) : { cues: all, warnings: [] };
  const isMerged = (cue: Cue): boolean => meeting.chat.length > 0 && cue.chat === true;
  const speech = cues.filter((cue) => !isMerged(cue));
  const chat = cues.filter(isMerged);
  return { utterances: mergeByTime(finished ? keepUtterances(speech) : joinCues(speech), joinCues(chat)), warnings };
}
