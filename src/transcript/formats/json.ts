// JSON from recognisers, note-takers and research corpora, and minuta's own.
import { InputError } from '../../core/errors.ts';
import { checkWords } from '../limits.ts';
import { type Cue, type Reading, skipped } from './reading.ts';
import { findColumns, isRow, type Row, readRows } from './records.ts';

/** Keys under which vendors list speech. Whole utterances come before the words that repeat them. */
const LISTS = [
  'utterances',
  'meeting_transcripts',
  'sentences',
  'segments',
  'transcription',
  'transcript',
  'turns',
  'monologues',
  'chunks',
  'entries',
  'messages',
  'words',
];
/** A vendor's reading of the meeting, which is not speech. */
const NOT_SPEECH = /summar|chapter|highlight|topic|action|note|quer|entit|sentiment|agenda/i;

export function isJson(text: string): boolean {
  const opening = text
    .trimStart()
    .slice(0, 2000)
    .replace(/^[ \t]*\/\/.*|\/\*[^*]*\*\//gm, '');
  return /^\s*(?:\{\s*(?:["'}]|\w+:)|\[\s*(?:\{|\]\s*$))/.test(opening);
}

export async function readJson(text: string): Promise<Reading> {
  const root = await parse(text);
  const own = ownTranscript(root);
  if (own) return own;
  const found = vendorRows(root) ?? findRows(root, 0);
  if (!found) {
    if (isRow(root) && typeof root.text === 'string')
      return { cues: [{ speaker: null, start: null, end: null, text: root.text }] };
    throw new InputError(
      'This JSON holds no list of speech. It needs objects with "text", and perhaps "speaker", "start" and "end".',
    );
  }
  const rows = found.rows.map(flatten);
  checkWords(rows.filter(({ text, word }) => /\S/.test(String(text ?? word ?? ''))).length);
  const keys = new Set(rows.flatMap((row) => Object.keys(row)));
  const columns = findColumns([...keys].slice(0, 200));
  const reading = readRows(rows, columns, isRow(root) && 'audio_duration' in root ? true : undefined);
  const textless = rows.flatMap((row, index) => (columns.text.some((key) => key in row) ? [] : [index + 1]));
  const about = [found.holder, root].filter(isRow);
  const stated = (names: string[]): string[] =>
    about.flatMap((row) => names.map((name) => row[name])).filter((value) => typeof value === 'string');
  return {
    ...reading,
    title: stated(['title', 'meeting_title'])[0],
    dateLines: [...stated(['date', 'dateString', 'meeting_date']), ...(reading.dateLines ?? [])],
    warnings: [
      ...skipped('item', textless, 'position'),
      ...reading.damaged
        .slice(0, 10)
        .map((index) => `The time of item ${index + 1} is not understood, so it is estimated.`),
    ],
  };
}

/** Utterances as minuta writes them, or as a caller passes them. */
export function readUtterances(list: unknown[]): Cue[] {
  const isTime = (value: unknown): value is number | null =>
    value === null || (typeof value === 'number' && value >= 0 && value < 1e9);
  return list.map((item, index) => {
    const { speaker = null, start = null, end = null, text, approximate, chat } = isRow(item) ? item : ({} as Row);
    if (
      typeof text !== 'string' ||
      (speaker !== null && typeof speaker !== 'string') ||
      !isTime(start) ||
      !isTime(end)
    ) {
      throw new InputError(
        `Utterance ${index} needs "text" as a string, "speaker" as a string or null, and "start" and "end" as seconds or null.`,
      );
    }
    return { speaker, start, end, text, approximate: approximate === true, chat: chat === true };
  });
}

async function parse(text: string): Promise<unknown> {
  const oneALine = /^\s*\{.*\}[ \r]*\n\s*\{/.test(text);
  const json = oneALine ? `[${text.replace(/\}[ \r]*\n/g, '},\n').replace(/,\s*$/, '')}]` : text;
  try {
    return JSON.parse(json);
  } catch {
    // Python writes NaN for a missing time, and people leave comments and commas. JSON5 reads those, but slowly.
    const { default: JSON5 } = await import('json5');
    try {
      return JSON5.parse(json);
    } catch (error) {
      const line = error instanceof Error && 'lineNumber' in error ? ` at line ${error.lineNumber}` : '';
      throw new InputError(`The JSON is damaged or cut short${line}.`, { cause: error });
    }
  }
}

function ownTranscript(root: unknown): Reading | null {
  const own = isRow(root) && isRow(root.transcript) ? root.transcript : root;
  if (!isRow(own) || !Array.isArray(own.utterances) || !('title' in own && 'date' in own)) return null;
  const first: unknown = own.utterances[0];
  if (
    !isRow(first) ||
    !['speaker', 'start', 'end', 'text'].every((key) => key in first) ||
    typeof first.start === 'string'
  )
    return null;
  const strings = (list: unknown): string[] | undefined =>
    Array.isArray(list) ? list.filter((item) => typeof item === 'string') : undefined;
  return {
    cues: readUtterances(own.utterances),
    finished: true,
    title: typeof own.title === 'string' ? own.title : null,
    dateLines: typeof own.date === 'string' ? [own.date] : [],
    attendees: strings(own.attendees),
    agenda: strings(own.agenda),
  };
}

type Found = { rows: Row[]; holder?: Row };

function rowsOf(value: unknown): Row[] {
  return Array.isArray(value) ? value.filter(isRow) : [];
}

/** The services whose speech is not simply a list. */
function vendorRows(root: unknown): Found | null {
  const guesses = rowsOf(isRow(root) ? root.results : null).flatMap((result) =>
    rowsOf(result.alternatives).slice(0, 1),
  );
  if (guesses.length > 0) {
    // Google's last result repeats every word with its speaker, when speakers were asked for.
    const words = rowsOf(guesses.at(-1)!.words);
    return { rows: words.some((word) => word.speakerTag ?? word.speakerLabel) ? words : guesses };
  }
  const results = isRow(root) && isRow(root.results) ? root.results : {};
  if (Array.isArray(results.items)) return { rows: amazonWords(results) };
  const channels = rowsOf(results.channels);
  if (channels.length === 0 || (rowsOf(results.utterances).length > 0 && channels.length === 1)) return null;
  // Deepgram lists each channel's words apart, and numbers the speakers of each from zero.
  const phrases = channels.length > 1 ? rowsOf(results.utterances) : [];
  const words = channels.flatMap((each, channel) =>
    rowsOf(rowsOf(each.alternatives)[0]?.words).map((word): Row => ({ ...word, channel })),
  );
  const rows = (phrases.length > 0 ? phrases : words).map((row) =>
    channels.length > 1
      ? { ...row, speaker: `Channel ${row.channel}${row.speaker ? ` speaker ${row.speaker}` : ''}` }
      : row,
  );
  return { rows: rows.sort((a, b) => Number(a.start) - Number(b.start)) };
}

/** Amazon gives punctuation as items without times, and speakers in a list of their own. */
function amazonWords(results: Row): Row[] {
  const segments = rowsOf(isRow(results.speaker_labels) ? results.speaker_labels.segments : null);
  const speakers = new Map(
    segments.flatMap((segment) => rowsOf(segment.items).map((item) => [item.start_time, segment.speaker_label])),
  );
  const words: Row[] = [];
  for (const item of rowsOf(results.items)) {
    const text = rowsOf(item.alternatives)[0]?.content;
    const last = words.at(-1);
    if (typeof text !== 'string') continue;
    if (item.type === 'punctuation' && last) last.text += text;
    else
      words.push({
        text,
        start: item.start_time,
        end: item.end_time,
        speaker: item.speaker_label ?? speakers.get(item.start_time) ?? item.channel_label,
      });
  }
  return words;
}

function findRows(value: unknown, depth: number): Found | null {
  const rows = rowsOf(value);
  if (rows.slice(0, 5).some(holdsSpeech)) return { rows };
  const holder = rows.length === 1 ? rows[0] : value;
  if (!isRow(holder) || depth > 5) return null;
  const keys = Object.keys(holder).filter((key) => !NOT_SPEECH.test(key));
  const rank = (key: string): number => (LISTS.includes(key) ? LISTS.indexOf(key) : LISTS.length);
  for (const key of keys.sort((a, b) => rank(a) - rank(b))) {
    const found = findRows(holder[key], depth + 1);
    if (found) return { holder, ...found };
  }
  return null;
}

function holdsSpeech(row: Row): boolean {
  const flat = flatten(row);
  const wrapper = LISTS.some((key) => key !== 'words' && rowsOf(row[key]).length > 0) && !('start' in flat);
  return !wrapper && findColumns(Object.keys(flat).slice(0, 200)).text.some((key) => typeof flat[key] === 'string');
}

/** Brings nested times and words up to the row. */
function flatten(row: Row): Row {
  if (isRow(row.offsets)) return { ...row, start_ms: row.offsets.from, end_ms: row.offsets.to };
  if (Array.isArray(row.elements)) {
    // Rev lists a turn's words and the spaces between them.
    const elements = rowsOf(row.elements);
    const timed = elements.filter((element) => 'ts' in element);
    return {
      ...row,
      start: timed[0]?.ts,
      end: timed.at(-1)?.end_ts,
      text: elements.map(({ value }) => value).join(''),
    };
  }
  if (Array.isArray(row.timestamp)) return { ...row, start: row.timestamp[0], end: row.timestamp[1] };
  const words = 'text' in row || 'transcript' in row ? [] : rowsOf(row.words);
  if (words.length === 0) return row;
  const text = words.map((word) => word.text ?? word.word).filter((word) => typeof word === 'string');
  return { start: words[0]!.start, end: words.at(-1)!.end, ...row, text: text.join(' ') };
}
