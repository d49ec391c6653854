// IRC logs of meetings run by MeetBot, or written down by a scribe in the W3C's way.
import { parseClock } from '../time.ts';
import { tidy } from '../words.ts';
import { judgeLabel, splitAtColon } from './labels.ts';
import type { Cue, Reading } from './reading.ts';

const MESSAGE =
  /^(?:\[?(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d?:\d\d(?::\d\d(?:\.\d{1,6})?)?)Z?\]?\s{1,9})?<[ @+%~&]?([^\s<>]{1,80})>(?:\s+|$)/;
const BOT = /^(?:zakim|rrsagent|trackbot|openstack|opendevmeet|zodbot|meetingology|.*(?:meet|minute|[-_])bot)$/i;
const COMMAND =
  /^(?:#[a-z]+\b|(?:present|regrets|scribe|agenda|q)[+?-]|ack \S+$|(?:zakim|rrsagent),|s\/.*\/|(?:meeting|chair|agenda|topic|subtopic|scribe|scribenick|present|regrets|date):)/i;

export function isIrc(lines: string[]): boolean {
  const head = lines.slice(0, 200).filter((line) => line.trim());
  return head.filter((line) => MESSAGE.test(line.trim()) && !/<\/\w+>/.test(line)).length > head.length / 3;
}

export function readIrc(lines: string[]): Reading {
  const reading: Reading = { cues: [], timeOfDay: true };
  /** Each scribe, and the person whose words they last wrote down. */
  const scribes = new Map<string, string | null>();
  for (const line of lines.map(tidy)) {
    const match = MESSAGE.exec(line);
    if (!match) continue;
    const nick = match[3]!;
    const text = line.slice(match[0].length);
    const start = parseClock(match[2] ?? '');
    reading.startedAt ??= start;
    reading.title ??= /^(?:#startmeeting|meeting:)\s+(.+)/i.exec(text)?.[1];
    if (match[1]) reading.dateLines ??= [match[1]];
    const started = /^Meeting started \w+ (\w+ +\d+) [\d:]+ (\d{4})/.exec(text);
    if (started) reading.dateLines ??= [`${started[1]}, ${started[2]}`];
    const scribe = /^scribe(?:\+|nick:|:)\s*(\S*)/i.exec(text);
    if (scribe) scribes.set((scribe[1] || nick).toLowerCase(), null);
    if (started || BOT.test(nick) || COMMAND.test(text)) continue;

    const cue: Cue = { speaker: nick, start, end: null, text };
    // From anyone but a scribe, `ana: hello` is said to Ana, not by her.
    if (scribes.has(nick.toLowerCase())) {
      const quoted = splitAtColon(text);
      if (quoted && judgeLabel(quoted.label) !== 'speech') {
        scribes.set(nick.toLowerCase(), quoted.label);
        Object.assign(cue, { speaker: quoted.label, text: quoted.text });
      } else if (/^(?:\.\.\.|…)/.test(text)) {
        Object.assign(cue, { speaker: scribes.get(nick.toLowerCase()), text: text.replace(/^[.…]+/, '') });
      } else cue.speaker = null;
    }
    reading.cues.push(cue);
  }
  return reading;
}
