// Rows of a table and objects in JSON: the same few fields under many names.
import { InputError } from '../../core/errors.ts';
import { isTimeOfDay, parseTime } from '../time.ts';
import { countWords, plainWords, tidy } from '../words.ts';
import { isEventNotice, speakerOf } from './labels.ts';
import type { Cue, Reading } from './reading.ts';

export type Row = Record<string, unknown>;

/** Each field's names, the most telling first, in lower case without separators or a unit. */
const NAMES = {
  text: 'text sentence utterance content transcript transcription speech dialogue dialog message caption said words texte texto testo punctuatedword word value line',
  speaker:
    'speakername speaker speakerlabel name displayname participantname participant who person author username user from sprecher locuteur intervenant hablante orador speakerid speakertag spk role',
  start:
    'start starttime starttimestamp begin begintime startoffset offset timestamp time timecode from in début debut beginn inicio zeit',
  end: 'end endtime endtimestamp endoffset stop stoptime finish to out fin ende',
  duration: 'duration dur',
};
type Field = keyof typeof NAMES;
export type Columns = Record<Field, string[]>;

const UNIT = /(?:in)?(?:ms|millis|milliseconds|secs?|seconds|hhmmss|mmss)$|(?<=start|end|time)s$/;
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?)/;

export function isRow(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Which of these keys may hold each field. */
export function findColumns(keys: string[]): Columns {
  const plain = keys.map((key) => plainWords(key.slice(0, 60)).join('').replace(UNIT, ''));
  const find = (field: Field): string[] =>
    NAMES[field].split(' ').flatMap((name) => keys.filter((_, index) => plain[index] === name));
  const [start, end] = [find('start'), find('end')];
  // `from` is a time beside `to`, and a sender otherwise.
  const isFrom = (key: string): boolean => /^from$/i.test(key);
  const timed = end.some((key) => /^to$/i.test(key));
  return {
    text: find('text'),
    speaker: find('speaker').filter((key) => !(timed && isFrom(key))),
    start: start.filter((key) => timed || !isFrom(key)),
    end,
    duration: find('duration'),
  };
}

/** `damaged` lists the indexes of rows whose time could not be read; their words are kept. */
export function readRows(rows: Row[], columns: Columns, milliseconds?: boolean): Reading & { damaged: number[] } {
  const damaged: number[] = [];
  // A row that gives only the speaker's number takes the name that other rows give that number.
  const id = columns.speaker.filter((key) => /id$/i.test(key));
  const label = columns.speaker.filter((key) => !id.includes(key));
  const named = rows.filter((row) => pick(row, id) !== undefined && pick(row, label) !== undefined);
  const names = new Map(named.map((row) => [pick(row, id), pick(row, label)]));
  const cues = rows.map((row, index): Cue => {
    const [start, end, duration] = [columns.start, columns.end, columns.duration].map((keys) => pick(row, keys));
    const seconds = toNumber(start);
    if (start !== undefined && seconds === null) damaged.push(index);
    const length = toNumber(duration);
    const speaker = toSpeaker(pick(row, label) ?? names.get(pick(row, id)) ?? pick(row, id));
    const text = tidy(String(pick(row, columns.text) ?? ''));
    return {
      speaker,
      start: seconds,
      end: toNumber(end) ?? (seconds !== null && length !== null ? seconds + length : null),
      text: /^(?:system)?$/i.test(speaker ?? '') && isEventNotice(text) ? '' : text,
    };
  });
  const first = rows.map((row) => pick(row, columns.start)).find((value) => value !== undefined);
  if (damaged.length > rows.length / 2)
    throw new InputError(
      `The time "${String(first).slice(0, 40)}" is not understood. Write times as 1:02:03 or in seconds.`,
    );
  const stamp = DATE_AND_TIME.exec(String(first));
  const written = typeof first === 'string' && first.includes(':');
  const scale =
    !written && (milliseconds ?? (/ms\b|milli/i.test(columns.start[0] ?? '') || looksLikeMilliseconds(cues)))
      ? 1000
      : 1;
  let reached = first === undefined ? null : (cues.find((cue) => cue.start !== null)?.start ?? 0) / scale;
  for (const cue of cues) {
    cue.approximate = cue.start === null;
    cue.start = cue.start === null ? reached : cue.start / scale;
    if (cue.end !== null) cue.end /= scale;
    reached = cue.start === null ? null : (cue.end ?? cue.start);
  }
  return {
    cues,
    damaged,
    timeOfDay: Boolean(stamp) || (written && isTimeOfDay(first)),
    dateLines: stamp ? [stamp[1]!] : [],
  };
}

function pick(row: Row, keys: string[]): string | number | undefined {
  for (const key of keys) {
    const cell = row[key];
    const value = isRow(cell) ? (cell.name ?? cell.displayName ?? cell.id) : cell;
    if (typeof value === 'number') return value;
    if (typeof value === 'string' && value.trim()) return value.trim();
  }
  return undefined;
}

function toSpeaker(value: string | number | undefined): string | null {
  return /^\d{1,3}$/.test(String(value)) ? `Speaker ${value}` : speakerOf(value?.toString());
}

function toNumber(value: string | number | undefined): number | null {
  if (typeof value !== 'string') return value !== undefined && value >= 0 && value < 1e15 ? value : null;
  if (value.length > 40) return null;
  // Spreadsheets write 4120 as `4 120` or `4.12E+03`.
  const plain = value.normalize('NFKC').replace(/(?<=\d) (?=\d{3}\b)/g, '');
  return /^[\d.]+e[+-]?\d+$/i.test(plain)
    ? toNumber(Number(plain))
    : parseTime(DATE_AND_TIME.exec(plain)?.[2] ?? plain);
}

/** People say a word in about 0.4 seconds, so the pace tells the unit. */
function looksLikeMilliseconds(cues: Cue[]): boolean {
  const paces = cues.flatMap(({ start, end, text }, index) => {
    const until = end ?? cues[index + 1]?.start ?? null;
    return start !== null && until !== null && until > start && text ? [(until - start) / countWords(text)] : [];
  });
  return (paces.sort((a, b) => a - b)[paces.length >> 1] ?? 0) > 40;
}
