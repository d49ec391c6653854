// Zoom's chat logs, saved on the computer or with a cloud recording.
import { parseTime, TIME } from '../time.ts';
import { speakerOf } from './labels.ts';
import type { Cue, Reading } from './reading.ts';

const SAVED = new RegExp(
  String.raw`^(?:(\d{4}-\d\d-\d\d) )?(${TIME})\s{1,9}(?:From|De|Von|Da)\s{1,9}(\S.{0,200}?)\s?:(?!\d\d)`,
);
const CLOUD = /^()(\d\d:\d\d:\d\d)\t([^\t]{1,200}):\t/;
const RECIPIENT = /\s(?:to|To|à|an|a|para)\s/g;
const EVERYONE = /^(?:everyone|all\b|tout le monde|alle|todos|tutti)/i;
const PRIVATE =
  /\((?:direct message|privately|private|message direct|direktnachricht|privat|mensaje directo|messaggio diretto|mensagem direta)\)/i;
const REACTION = /^(?:Reacted to ["“]|Removed an? .{1,20} (?:reaction )?from ["“])/;

export function isChat(lines: string[]): boolean {
  const head = lines.slice(0, 200).filter((line) => line.trim());
  const timed = head.filter((line) => /^\s*\d+[:-]\d\d/.test(line));
  return timed.filter((line) => opening(line)).length > timed.length / 2;
}

export function readChat(lines: string[]): Reading {
  const cues: Cue[] = [];
  const dateLines: string[] = [];
  let message: Cue | null = null;
  let direct = 0;
  for (const line of lines) {
    const match = opening(line);
    if (!match) {
      // An opening that is not understood may be a direct message's, so it is not added to the last open one.
      if (/^\d+:\d\d:\d\d\s+(?:From|De|Von|Da)\s/.test(line)) message = null;
      if (message) message.text += `\n${line}`;
      continue;
    }
    const { sender, open } = address(match[3]!);
    message = {
      speaker: speakerOf(sender),
      start: parseTime(match[2]!),
      end: null,
      text: line.trimStart().slice(match[0].length),
      chat: true,
    };
    if (open) cues.push(message);
    else direct++;
    if (match[1] && dateLines.length === 0) dateLines.push(match[1]);
  }
  return {
    // A reply opens by quoting someone else, and those are not the sender's words.
    cues: cues
      .map((cue) => ({ ...cue, text: cue.text.trim().replace(/^Replying to ["“].*["”]/, '') }))
      .filter((cue) => !REACTION.test(cue.text)),
    warnings: direct > 0 ? [`Skipped ${direct} direct message${direct > 1 ? 's' : ''} in the chat.`] : [],
    timeOfDay: lines.some((line) => SAVED.test(line.trimStart())),
    dateLines,
  };
}

function opening(line: string): RegExpExecArray | null {
  return SAVED.exec(line.trimStart()) ?? CLOUD.exec(line.trimStart());
}

/** A message with a recipient is private unless it is plainly to everyone. */
function address(header: string): { sender: string; open: boolean } {
  const to = [...header.matchAll(RECIPIENT)].at(-1);
  if (PRIVATE.test(header)) return { sender: header, open: false };
  if (!to) return { sender: header, open: true };
  return { sender: header.slice(0, to.index), open: EVERYONE.test(header.slice(to.index + to[0].length).trim()) };
}
