// The ways in which a line of text opens a turn. One file keeps to one way, so each is tried on the whole file.
import { TIME } from '../time.ts';
import { confirmLabels, judgeLabel, type Labelled, splitAtColon } from './labels.ts';

/** A line, with whatever opens it taken off. */
export type Line = {
  text: string;
  /** The speaker's label. It is empty where the line starts a turn by someone unnamed. */
  label?: string;
  time?: string;
  endTime?: string;
};

const BRACKETED_TIME = String.raw`[[(](${TIME})(?: ?(?:-->|[-–]) ?(${TIME}))?[\])]`;
const LEADING_TIME = new RegExp(
  String.raw`^(?:${BRACKETED_TIME}|@?(${TIME}|\d\d?\.\d\d ?[ap]m)(?: ?[-–] ?(${TIME}))?)(?: ?[-–|:](?= |$))?(?: |$)`,
);
const NAME_THEN_TIME = new RegExp(`^(.{1,100}?)(?: ?${BRACKETED_TIME}:?(?: |$)|:?(?: [-–|•·])? (${TIME})(?:: |:?$))`);

/** Ways to write a name before the words, other than with a time. */
const LABEL_STYLES: ((text: string) => Labelled | null)[] = [
  (text) => splitAtColon(text.replace(/^>> /, '')),
  (text) => labelled(/^\(([^()]{1,60})\):?(?: |$)/, text),
  (text) => labelled(/^\[([^[\]]{1,100})\](?: |$)/, text),
  (text) => onlyName(labelled(/^(.{1,60}?) [-–—] /, text)),
  (text) =>
    onlyName(
      /^[^:]{1,60}$/.test(text) && !/[.?!,…-]$/.test(text) ? { label: text.replace(/^# /, ''), text: '' } : null,
    ),
];

export function parseLines(texts: string[], roll: string[]): Line[] {
  const lines = splitLeadingTimes(texts);
  const spoken = lines.filter((line) => line.text);
  let best: (Labelled | null)[] = [];
  let bestCount = 0;
  for (const [index, style] of LABEL_STYLES.entries()) {
    if (bestCount > spoken.length / 2) break;
    const labels = confirmLabels(
      spoken.map((line) => style(line.text)),
      roll,
    );
    const names = labels.flatMap((found) => found?.label ?? []);
    // Without a colon, only names that keep coming back are evidence of a layout.
    const convincing =
      index === 0 || (index < 3 && labels[0] && names.length > 1) || new Set(names).size <= names.length * 0.6;
    if (convincing && names.length > bestCount) [best, bestCount] = [labels, names.length];
  }

  const headed = readHeadedTurns(texts, roll);
  const headings = headed.filter((line) => line.label).length;
  if (headings > 0 && headings >= bestCount * 0.6 && (headings > 1 || bestCount <= 1)) return headed;
  for (const [index, found] of best.entries()) if (found) Object.assign(spoken[index]!, found);
  return lines;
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
  const found = texts.map((text) => {
    const match = NAME_THEN_TIME.exec(text.replace(/^# /, ''));
    if (
      !match ||
      LEADING_TIME.test(match.input) ||
      /: |\b\d{4}\b,?$/.test(match[1]!.replace(/^.*\d[ -]\d{3}[ -]\d{4}$/, ''))
    )
      return null;
    const label = match[1]!.replace(/^\[(.+)\]$/, '$1');
    return { label, time: match[2] ?? match[4], endTime: match[3], text: match.input.slice(match[0].length) };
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

function labelled(pattern: RegExp, text: string): Labelled | null {
  const match = pattern.exec(text);
  return match && { label: match[1]!, text: text.slice(match[0].length) };
}

function onlyName(found: Labelled | null): Labelled | null {
  return found && judgeLabel(found.label) === 'name' ? found : null;
}
