// Finding the time and the speaker that open each line of a text transcript.
import { findDate } from '../dates.ts';
import { TIME } from '../time.ts';
import { findLabels, TEXT_STYLES } from './label-styles.ts';
import { judgeLabel } from './labels.ts';

/** A line, with whatever opens it taken off. */
export type Line = {
  text: string;
  /** The speaker's label. It is empty where the line starts a turn by someone unnamed. */
  label?: string;
  time?: string;
  endTime?: string;
};

const BRACKETED_TIME = String.raw`[[(](?:\d{4}-\d\d-\d\d[ T])?(${TIME})(?: ?(?:-->|[-–]) ?(${TIME}))?[\])]`;
const LEADING_TIME = new RegExp(
  String.raw`^(?:${BRACKETED_TIME}|@?(${TIME}|\d\d?\.\d\d ?[ap]m)(?: ?[-–] ?(${TIME}))?)(?: ?[-–|:](?= |$))?(?: |$)`,
);
const NAME_THEN_TIME = new RegExp(`^(.{1,100}?)(?: ?${BRACKETED_TIME}:?(?: |$)|:?(?: [-–|•·])? (${TIME})(?:: |:?$))`);

const NAME_TIME_TEXT = new RegExp(`^([^:]{1,60}?):? ()()(${TIME}) `);

export function parseLines(texts: string[], roll: string[]): Line[] {
  const lines = splitLeadingTimes(texts);
  const spoken = lines.filter((line) => line.text);
  const labels = findLabels(
    spoken.map((line) => line.text),
    TEXT_STYLES,
    roll,
  );
  const labelled = labels.filter(Boolean).length;
  const headed = readHeadedTurns(texts, roll);
  const headings = headed.filter((line) => line.label).length;
  if (headings > 0 && headings >= labelled * 0.6 && (headings > 1 || labelled <= 1)) return headed;
  for (const [index, found] of labels.entries()) if (found) Object.assign(spoken[index]!, found);
  // A file with times was written by a machine, which labels nothing but speakers.
  return lines.some((line) => line.time) ? lines : withoutDoubtfulLabels(lines, roll);
}

/**
 * Where turns open with a capital, a lone `Pricing: we keep it` may be a new speaker or more of the last one.
 * Either guess could make a wrong owner, so the line is kept whole and given to nobody.
 */
function withoutDoubtfulLabels(lines: Line[], roll: string[]): Line[] {
  const counts = new Map<string, number>();
  for (const { label } of lines) if (label) counts.set(label, (counts.get(label) ?? 0) + 1);
  const isLone = ({ label = '' }: Line): boolean =>
    counts.get(label) === 1 && /^\p{Lu}\p{Ll}+$/u.test(label) && !roll.includes(label);
  const others = lines.filter((line) => line.label && !isLone(line));
  if (others.length < 2 || others.filter(({ text }) => /^\p{Ll}/u.test(text)).length > others.length * 0.25)
    return lines;
  return lines.map((line) =>
    isLone(line) && /^[\p{Ll}\p{Sc}\d]/u.test(line.text) ? { label: '', text: `${line.label}: ${line.text}` } : line,
  );
}

/** `10:30 works for me` is speech, unless the file's lines open with times as a rule. */
function splitLeadingTimes(texts: string[]): Line[] {
  const matches = texts.map((text) => LEADING_TIME.exec(text.replace(/^# /, '')));
  const habit = matches.filter(Boolean).length >= texts.length * 0.3;
  return texts.map((text, index) => {
    const match = matches[index];
    const rest = match?.input.slice(match[0].length);
    if (!match || (rest && !habit && !match[1])) return { text };
    return { text: rest ?? '', time: match[1] ?? match[3], endTime: match[2] ?? match[4] };
  });
}

/** Turns headed `Name 0:04`, `[Name] 10:00:04` or `Name (00:04):`, as Teams, Zoom, Otter and Rev write them. */
function readHeadedTurns(texts: string[], roll: string[]): Line[] {
  const inline = texts.filter((text) => NAME_TIME_TEXT.test(text)).length >= Math.max(texts.length * 0.8, 2);
  const found = texts.map((text) => {
    const match = NAME_THEN_TIME.exec(text.replace(/^# /, '')) ?? (inline ? NAME_TIME_TEXT.exec(text) : null);
    if (!match || LEADING_TIME.test(match.input) || /: |\d:\d\d/.test(match[1]!) || isDated(match[1]!)) return null;
    const label = match[1]!.replace(/^\[(.+)\]$/, '$1');
    return { label, time: match[2] || match[4], endTime: match[3], text: match.input.slice(match[0].length) };
  });
  const counts = new Map<string, number>();
  for (const line of found) if (line) counts.set(line.label, (counts.get(line.label) ?? 0) + 1);
  const isSpeaker = (label: string): boolean => {
    const kind = judgeLabel(label);
    if (kind === 'name' || roll.includes(label) || counts.get(label)! >= 3) return true;
    return kind === 'possible' && !/ (?:at|by|until|till|from|around|before|after|for|à|um|las)$/.test(label);
  };
  return texts.map((text, index) => {
    const line = found[index];
    if (line && isSpeaker(line.label)) return line;
    const mark = LEADING_TIME.exec(text.replace(/^# /, ''));
    if (mark?.[1]) return { time: mark[1], text: mark.input.slice(mark[0].length) };
    // Otter heads a voice that it does not know with the time alone.
    return mark && mark[0] === mark.input ? { label: '', time: mark[3], text: '' } : { text };
  });
}

function isDated(text: string): boolean {
  if (!/(?:19|20)\d\d/.test(text)) return false;
  const { date, ambiguous } = findDate([text]);
  return Boolean(date ?? ambiguous);
}
