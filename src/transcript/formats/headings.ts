// Text copied from a meeting's web page scatters a turn's name and time over several lines. These are put back on one.
import { TIME } from '../time.ts';
import { judgeLabel } from './labels.ts';

const ONLY_TIME = new RegExp(`^${TIME}$`);
const TIME_THEN_NAME = new RegExp(`^@?(${TIME})(?: [-–|])? (.{1,100})$`);
/** The words that Teams adds for screen readers: `Ana Ruiz 1 minute 4 seconds`. */
const SPOKEN_TIME = /^(.{0,100}?) ?(?:(\d+) hours? )?(\d+) minutes?(?: (\d+) seconds?)?(\d+:[\d:]+)?$/;
const LIST_MARK = /^(?:[-*•>]|\d{1,5}[.)]) /;

/** Rewrites every way of heading a turn with a name and a time as `Name 0:04`. */
export function joinHeadings(texts: string[]): string[] {
  const listed = texts.filter((text) => LIST_MARK.test(text)).length >= texts.length * 0.6;
  const lines = fromSpokenTimes(listed ? texts.map((text) => text.replace(LIST_MARK, '')) : texts);
  const apart = lines.flatMap((line) => TIME_THEN_NAME.exec(line)?.slice(1) ?? line);
  const times = apart.flatMap((line, index) => (ONLY_TIME.test(line) ? [index] : []));
  for (const side of [-1, 1]) {
    const heads = times.filter((at) => {
      const speech = apart[Math.max(at, at + side) + 1];
      return (
        isName(apart[at + side]) &&
        speech !== undefined &&
        !ONLY_TIME.test(speech) &&
        !ONLY_TIME.test(apart[at - 2] ?? '')
      );
    });
    const names = new Set(heads.map((at) => apart[at + side]));
    if (heads.length < Math.max(times.length * 0.8, 2) || names.size > Math.max(heads.length * 0.7, 4)) continue;
    for (const at of heads) [apart[at], apart[at + side]] = [`${apart[at + side]} ${apart[at]}`, ''];
    return apart.filter(Boolean);
  }
  return lines;
}

function isName(line: string | undefined): boolean {
  return line !== undefined && !/:|[?!,]$|\p{L}{2}\.$|^# /u.test(line) && judgeLabel(line) === 'name';
}

function fromSpokenTimes(texts: string[]): string[] {
  const matches = texts.map((text) => (text.length < 150 ? SPOKEN_TIME.exec(text) : null));
  if (!matches.some((match) => match?.[5] && !match[1])) return texts;
  const lines: string[] = [];
  for (const [index, match] of matches.entries()) {
    const [, name, hours = '0', minutes = '', seconds = '0', shown] = match ?? [];
    if (shown) {
      // Above the time stand the name again and, for want of a photo, its initials.
      if (lines.at(-1) === matches[index + 1]?.[1]) lines.pop();
      if (/^\p{Lu}{1,2}$/u.test(lines.at(-1) ?? '')) lines.pop();
    } else if (name && judgeLabel(name) !== 'speech')
      lines.push(`${name} ${hours}:${minutes.padStart(2, '0')}:${seconds.padStart(2, '0')}`);
    else lines.push(texts[index]!);
  }
  return lines;
}
