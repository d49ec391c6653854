/** The source of a pattern for `4:05`, `01:04:05.250` and `10:04 am`, without capturing groups. */
export const TIME = String.raw`\d{1,3}:\d{2}(?::\d{2})?(?:[.,]\d{1,6})?(?:\s?[AaPp]\.?[Mm]\b\.?)?`;

export const DAY = 86_400;

const COLONS = /^(?:(\d{1,3}):)?(\d{1,4}):([0-5]?\d(?:[.,]\d+)?)$/;
const UNITS = /^(?=\d)(?:(\d+) ?h ?)?(?:(\d+) ?m(?:in)? ?)?(?:(\d+(?:[.,]\d+)?) ?s?)?$/;
const CLOCK = /^([01]?\d|2[0-4])[:.]([0-5]\d)(?:[:.]([0-5]\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)?$/i;

/** Seconds in `1:02:03.5`, `62:03`, `1h2m3s` or `3723`; a time with am or pm counts from midnight. */
export function parseTime(text: string): number | null {
  if (hasMeridiem(text)) return parseClock(text);
  const match = COLONS.exec(text) ?? UNITS.exec(text);
  return match ? toSeconds(Number(match[1] ?? 0), match[2], match[3]) : null;
}

/** Seconds since midnight in `14:05`, `14:05:30` or `2.05 pm`. */
export function parseClock(text: string): number | null {
  const match = CLOCK.exec(text);
  if (!match) return null;
  const half = match[4]?.toLowerCase();
  const hours = half ? (Number(match[1]) % 12) + (half === 'p' ? 12 : 0) : Number(match[1]);
  return toSeconds(hours, match[2], match[3]);
}

/** Whether a file's first time is a time of day: nobody records four hours before the first word. */
export function isTimeOfDay(first: string): boolean {
  return hasMeridiem(first) || (parseTime(first) ?? 0) >= 4 * 3600;
}

/** `4:05` or `1:04:05`, for messages. */
export function showTime(seconds: number): string {
  const pad = (value: number): string => String(Math.floor(value % 60)).padStart(2, '0');
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${pad(seconds / 60)}`;
  return `${minutes}:${pad(seconds)}`;
}

export function toMillisecond(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}

function hasMeridiem(text: string): boolean {
  return /[ap]\.?m\.?$/i.test(text);
}

function toSeconds(hours: number, minutes = '0', seconds = '0'): number {
  return toMillisecond(hours * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.')));
}
