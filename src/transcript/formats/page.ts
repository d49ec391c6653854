// What surrounds the speech in a text or Word transcript: its header, a vendor's notes, and notices.
import { parseClock } from '../time.ts';
import { oneOf, tidy } from '../words.ts';
import { isEventNotice } from './labels.ts';

const TRANSCRIPT = oneOf(`
  (?:(?:full|meeting|raw|audio|call) )?transcript(?:ion)?, transcripción, transkript, trascrizione, transcrição`);

const NOTES = oneOf(`
  (?:(?:ai|meeting|executive|quick) )?(?:summary|notes|recap|overview), summary keywords, keywords, speakers, attendees,
  participants, agenda, action items, (?:suggested )?next steps, follow-up tasks, key (?:points|takeaways), highlights,
  decisions, outline, résumé, resumen, zusammenfassung, teilnehmer, asistentes, partecipanti, participantes`);

const NOTICE = oneOf(`
  this (?:editable )?transcript was (?:computer|automatically) generated.*, transcribed by .{1,40},
  edits have been made for readability\\.?,
  (?:meeting|transcription) ended after [\\d:]+.{0,4}, ai-generated content may be incorrect\\.?,
  cette transcription modifiable .*, esta transcripción editable .*, dieses bearbeitbare transkript .*,
  sitting (?:suspended|adjourned|resumed)(?: at [\\d.:]+ ?[ap]m)?\\.?, on resuming[—–-]*,
  question put(?: and (?:agreed to|negatived))?\\.?, \\[.{1,80} in the chair\\], [-_=*]{3}[-_=*]*, \\\\, \\[\\.\\.\\.\\]`);

const MOST_HEADER_LINES = 12;

export type Page = {
  /** The lines above a "Transcript" heading, or none. */
  above: string[];
  /** The remaining lines, tidy and without Markdown, empty lines or notices. */
  lines: string[];
};

export function readPage(raw: string[]): Page {
  const markdown = raw.some((line) => /^\s{0,3}(?:#{1,6} |(?:[-*] )?\*\*\S)/.test(line));
  const lines = raw
    .map((line) => (markdown ? withoutMarkdown(tidy(line)) : tidy(line)))
    .filter((line) => line && !isNotice(line));
  let heading = lines.findIndex(isTranscriptHeading);
  // Speech above the word is not thrown away: what stands there must be short, or set out as notes.
  if (
    heading > MOST_HEADER_LINES &&
    !lines.slice(0, heading).some((line) => line.startsWith('# ') || isNotesHeading(line))
  )
    heading = -1;
  return { above: lines.slice(0, Math.max(heading, 0)), lines: lines.slice(heading + 1) };
}

export function isTranscriptHeading(line: string): boolean {
  return /^\P{Ll}/u.test(line) && TRANSCRIPT.test(headingText(line));
}

export function isNotesHeading(line: string): boolean {
  return /^\P{Ll}/u.test(line) && NOTES.test(headingText(line));
}

/** Headings keep one `#`, so that they can be told from speech. */
function withoutHeadingMark(line: string): string {
  return line.replace(/^# /, '');
}

/** The meeting's title among the lines above its speech, without the date and suffix that vendors add. */
export function findTitle(header: string[]): string | null {
  const lines = header.map(withoutHeadingMark);
  const stated = lines
    .map((line) => /^(?:title|subject|meeting(?: title| name)?): (.+)/i.exec(line)?.[1])
    .find(Boolean);
  const suffixed = lines.find((line) => / [-–] Transcript$/.test(line));
  const first = lines.slice(0, 3).find((line) => !isNotesHeading(line) && !isDetail(line));
  const underNotes = isNotesHeading(lines[0] ?? '') && !header.includes(`# ${first}`);
  const title = stated ?? suffixed ?? (underNotes ? undefined : first);
  if (!title || title.length > 200 || /^[<[(]/.test(title)) return null;
  return (
    title.replace(/-\d{8}_\d{6}.*$|(?: \(\d{4}[-/][^()]*\)| [-–] \d{4}[-/]\d\d[-/].*)? [-–] Transcript$/, '') || null
  );
}

/** The time of day at which the header says the meeting began. */
export function findStartClock(header: string[]): number | null {
  const line = header.slice(0, 5).find((each) => /\b\d{4}\b.*\d:\d\d/.test(each.slice(0, 200)));
  return parseClock(/\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?/i.exec(line ?? '')?.[0] ?? '');
}

/** A date, a length or a field such as `Location: Leeds`. */
function isDetail(line: string): boolean {
  const date =
    /^(?:\p{L}+,? )?(?:\p{L}+\.? \d\d?(?:\p{L}{2})?,? \d{4}|\d\d?(?:\p{L}{2}|\.)? (?:de )?\p{L}+,? (?:de )?\d{4})|^[\d\s:./hms-]+$/u;
  return date.test(line) || /^(?:date|time|location|attendees|participants|present|duration):/i.test(line);
}

function headingText(line: string): string {
  return line.length > 40 ? '' : line.replace(/^[^\p{L}\d[(•*-]+|:$/gu, '');
}

function isNotice(line: string): boolean {
  return line.length < 300 && (NOTICE.test(withoutHeadingMark(line)) || isEventNotice(line));
}

function withoutMarkdown(line: string): string {
  return line
    .replace(/^#{1,6}(?: |(?=\*))/, '# ')
    .replace(/ ?\{#[^{}]{0,40}\}$| ?\\$/, '')
    .replace(/^[-*] (?=\*\*[^*]{1,100}(?::\*\*|\*\*:))/, '')
    .replace(/(?<!\\)\*{2,3}/g, '')
    .replace(/^([*_])(\S.*)\1$/, '$2')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1')
    .replace(/&nbsp;/g, ' ')
    .replace(/^#\s*$/, '')
    .trim();
}
