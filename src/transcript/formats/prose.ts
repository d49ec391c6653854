// Transcripts meant for reading: text, Markdown, and the paragraphs of a Word file.
import { InputError } from '../../core/errors.ts';
import { isTimeOfDay, parseTime } from '../time.ts';
import { oneOf } from '../words.ts';
import { joinHeadings } from './headings.ts';
import { labelsCarryOver, speakerOf } from './labels.ts';
import { findStartClock, findTitle, isNotesHeading, isTranscriptHeading, readPage } from './page.ts';
import type { Cue, Reading } from './reading.ts';
import { type Line, parseLines } from './turn-lines.ts';

const FIELD = oneOf(`
  chair(?:person|ed by)?, host, organi[sz]er, facilitator, moderator, secretary, scribe, minutes, note[ -]?taker, project,
  client, customer, company, team, department, room, place, guests?, language, file, length, created, recorded(?: by| on)?,
  start(?: time)?, end(?: time)?, interviewer, interviewee, purpose, from, to, cc`);

export function readProse(raw: string[], roll: string[]): Reading {
  const page = readPage(raw);
  const texts = joinHeadings(page.lines);
  const lines = parseLines(texts, roll);
  const first = firstSpeech(lines);
  const header = [...page.above, ...texts.slice(0, first)];
  if (first > 0 && first === lines.length && header.some(isNotesHeading)) {
    throw new InputError(
      'The file holds notes and no speech. If speech follows them, put a line saying "Transcript" above it.',
    );
  }
  const { speech, headings } = withoutNotes(lines.slice(first));
  const firstTime = speech.find((line) => line.time)?.time;
  const timeOfDay = firstTime !== undefined && isTimeOfDay(firstTime);
  return {
    cues: useFullLabels(toCues(speech, timeOfDay)),
    warnings: headings.map((heading) => `Left out the section "${heading}", which is not speech.`),
    title: findTitle(header),
    dateLines: [
      ...header.filter((line) => /^(?:[-*] )?(?:meeting )?date\b/i.test(line)),
      ...header.slice(0, 5),
      ...(/^\[\d{4}-\d\d-\d\d/.exec(texts[first] ?? '') ?? []),
    ],
    timeOfDay,
    startedAt: timeOfDay ? null : findStartClock(header),
  };
}

/** Where the header ends. Whole sentences above the first label are speech, unless they stand under a heading. */
function firstSpeech(lines: Line[]): number {
  const turns = new Map<string, number>();
  for (const { label } of lines) if (label) turns.set(label, (turns.get(label) ?? 0) + 1);
  // `Chair: Ana Ruiz` at the top names the chair; it is not something that the chair said.
  const isField = ({ label = '', time, text }: Line): boolean =>
    !time && FIELD.test(label) && !/[.?!]$/.test(text) && (turns.get(label) === 1 || turns.has(text));
  const opening = lines.findIndex((line) => (line.label !== undefined && !isField(line)) || line.time);
  if (opening < 0 && lines.slice(0, 5).some(({ text }) => isNotesHeading(text))) return lines.length;
  if (opening < 0)
    return Math.max(
      lines.findIndex(({ text }) => !/^# |^(?:title|date):/i.test(text)),
      0,
    );
  const above = lines.slice(0, opening);
  if (above.some(({ text }) => isNotesHeading(text))) return skipLeadingNotes(lines, opening, turns);
  const sentence = above.findIndex(
    ({ label, text }) =>
      !label &&
      !/^# |^\S+:/.test(text) &&
      (/[\p{Ll}>\]-][.?!]$/u.test(text) || /^\p{Ll}\S*(?: \S+){4}/u.test(text) || text.length > 150),
  );
  return sentence < 0 ? opening : sentence;
}

/** Notes hold lines such as `Outcome: ...` and `Ana: send the order`, so speech starts after the last of their headings. */
function skipLeadingNotes(lines: Line[], opening: number, counts: Map<string, number>): number {
  let start = opening;
  let turns = 0;
  for (let index = opening; index < lines.length && turns < 3; index++) {
    const { label, time, text } = lines[index]!;
    if (label === undefined && !time) {
      if (isNotesHeading(text)) [start, turns] = [-1, 0];
      continue;
    }
    if (start < 0) start = index;
    if (time || counts.get(label ?? '')! > 1) turns++;
  }
  return start < 0 ? opening : start;
}

/** Drops a summary or a list of actions that follows the speech. A heading with dialogue under it is only a heading. */
function withoutNotes(lines: Line[]): { speech: Line[]; headings: string[] } {
  const sections: Line[][] = [[]];
  for (const [index, line] of lines.entries()) {
    // The line under a speaker's name is what they said, even if that is "Next steps".
    const bare =
      line.label === undefined && !line.time && (lines[index - 1]?.text !== '' || line.text.startsWith('# '));
    if (bare && (isNotesHeading(line.text) || isTranscriptHeading(line.text))) sections.push([line]);
    else sections.at(-1)!.push(line);
  }
  const headings: string[] = [];
  const speech = sections.flatMap((section, index) => {
    if (index === 0) return section;
    const [heading, ...body] = section;
    const labels = body.flatMap((line) => line.label ?? []);
    if (isTranscriptHeading(heading!.text)) return body;
    if (body.some((line) => line.time) || (labels.length >= 3 && new Set(labels).size < labels.length)) {
      return body.slice(body.findIndex((line) => line.label !== undefined || line.time));
    }
    headings.push(heading!.text.replace(/^# /, ''));
    return [];
  });
  return { speech, headings };
}

function toCues(lines: Line[], timeOfDay: boolean): Cue[] {
  const cues: Cue[] = [];
  const marked = lines.some((line) => line.time);
  const turns = lines.filter((line) => line.label !== undefined).length;
  // With fewer times than turns, a time marks a section of the meeting and not the turn below it.
  const sections = lines.filter((line) => line.time).length < turns / 2;
  const timedSpeech = lines.filter((line) => line.time && line.text);
  const carries = timedSpeech.length < turns || labelsCarryOver(timedSpeech.map((line) => line.label));
  let speaker: string | null = null;
  let start: number | null = marked && !timeOfDay ? 0 : null;
  let end: number | null = null;
  let exact = false;
  let opensTurn = false;
  for (const { label, time, endTime, text } of lines) {
    if (label !== undefined) [speaker, opensTurn] = [speakerOf(label), speakerOf(label) === null];
    else if (time && text && !carries) speaker = null;
    if (time) [start, end, exact] = [parseTime(time), parseTime(endTime ?? ''), !sections || Boolean(text)];
    if (!text || text.startsWith('# ')) continue;
    if (label === undefined && text.startsWith('>> ')) [speaker, opensTurn] = [null, true];
    const last = cues.at(-1);
    if (last && last.speaker === speaker && last.start === start && label === undefined && !opensTurn)
      last.text += ` ${text}`;
    else
      cues.push({
        speaker,
        start,
        end,
        text: text.replace(/^>> /, ''),
        opensTurn,
        approximate: start !== null && !exact,
      });
    [end, exact, opensTurn] = [null, false, false];
  }
  return cues;
}

/** Official reports shorten `Mr José Núñez (Depot)` to `Mr Núñez`, and `The Chair (Tom Whitlock)` to `The Chair`. */
function useFullLabels(cues: Cue[]): Cue[] {
  const fullLabels = new Map<string, Set<string>>();
  return cues.map((cue) => {
    const match = /^(The|Mrs?\.?|Ms\.?|Miss|Dr\.?|Sir|Dame) (?:([^(]+ )?([^\s(]+))? ?(\(.+\))?$/.exec(
      cue.speaker ?? '',
    );
    if (!match || !cue.speaker || cue.speaker.endsWith('(chat)')) return cue;
    const [, title, given, surname, role] = match;
    const short = title === 'The' ? `The ${given ?? ''}${surname}` : `${title} ${surname}`;
    const known = fullLabels.get(short) ?? new Set();
    // An office passes to its latest holder, but two people may share a surname.
    if (role || (given && title !== 'The'))
      fullLabels.set(short, title === 'The' ? new Set([cue.speaker]) : known.add(cue.speaker));
    else if (known.size === 1) return { ...cue, speaker: [...known][0]! };
    return cue;
  });
}
