// WebVTT, SRT, SBV and the older Teams export. Subtitle libraries drop the identifier, where Webex puts the speaker,
// refuse unpadded times, and stop at a damaged cue, so the blocks are cut here.
import { decodeHTMLStrict } from 'entities/decode';
import { parseTime } from '../time.ts';
import { tidy } from '../words.ts';
import { CAPTION_STYLES, findLabels } from './label-styles.ts';
import { isEventNotice, judgeLabel, labelsCarryOver, speakerOf, splitAtColon } from './labels.ts';
import { type Cue, type Reading, skipped } from './reading.ts';

type Block = { id: string; start: number; end: number; lines: string[] };
/** One person's lines within a block. `speaker` is set where the layout's own markup names them. */
type Part = Cue & { named: boolean };

const STAMP = String.raw`(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,6})?`;
const ARROW = new RegExp(String.raw`^(${STAMP})\s*(?:-{1,2}|[–—])>\s*(${STAMP})(?:\s+[\w-]+:\S+)*$`);
const COMMA = /^(\d{1,2}:\d\d:\d\d\.\d{3}),(\d{1,2}:\d\d:\d\d\.\d{3})$/;
const DAMAGED = /^\S{0,14}\d\S{0,14}\s{0,3}-->|-->\s{0,3}\d+:\d|^\d+:\d\d:\d\d[.,]\d+(?:$|\s*-|,\S*$)/;
const TAG = /<\/?(?:[biu]|c|v|lang|font|ruby|rt)(?:[.\s][^<>]{0,200})?>|<\d[\d:.]{4,12}>|\{\\an?\d+\}/gi;
const VOICE = /<v(?:\.[^\s<>]{1,80})?\s([^<>]{1,200})>/;

export function isSubtitles(lines: string[]): boolean {
  const head = lines.slice(0, 200).map((line) => line.trim());
  return head.find(Boolean)?.startsWith('WEBVTT') || head.some((line) => timing(line) !== null);
}

export function readSubtitles(lines: string[], roll: string[]): Reading {
  const { blocks, damaged, header } = cutBlocks(
    lines.map((line) => line.trim()),
    lines,
  );
  const rolling = lines.some((line) => /\d><c[.>]/.test(line));
  const nameLines = hasNameLines(blocks);
  const parts = (rolling ? dropRepeatedLines(blocks) : gatherOverlaps(blocks)).flatMap((block) =>
    splitVoices(block, nameLines),
  );
  const cues = labelByColon(parts, roll);

  // Meet saves its chat as SBV, with each message shown for the same few seconds.
  const shown = new Set(blocks.map(({ start, end }) => Math.round((end - start) * 1000)));
  const chat = shown.size === 1 && cues.every((cue) => cue.speaker) && lines.some((line) => COMMA.test(line.trim()));
  return {
    cues: chat ? cues.map((cue) => ({ ...cue, end: null, chat })) : cues,
    warnings: skipped('cue', damaged),
    dateLines: header,
  };
}

function timing(line: string): [number, number] | null {
  const match = line.length < 200 ? (ARROW.exec(line) ?? COMMA.exec(line)) : null;
  if (!match) return null;
  // Teams pads nothing, so its `0:0:12.90` is 12 seconds and 90 milliseconds.
  const unpadded = /^\d:\d:|^\d:\d\d?:\d(?!\d)|^\d:\d\d:\d\d\.\d\d?$/;
  const teams = unpadded.test(match[1]!) || unpadded.test(match[2]!);
  const seconds = (stamp: string): number | null =>
    parseTime(teams ? stamp.replace(/(?<=\.)\d+$/, (ms) => ms.padStart(3, '0')) : stamp);
  const [start, end] = [seconds(match[1]!), seconds(match[2]!)];
  return start === null || end === null ? null : [start, Math.max(start, end)];
}

function cutBlocks(lines: string[], raw: string[]): { blocks: Block[]; damaged: number[]; header: string[] } {
  const blocks: Block[] = [];
  const damaged: number[] = [];
  const header: string[] = [];
  const isTiming = (line = ''): boolean => DAMAGED.test(line) || timing(line) !== null;
  let open: string[] | null = header;
  let id = '';
  for (const [index, line] of lines.entries()) {
    if (!line) continue;
    const times = timing(line);
    const afterGap = !lines[index - 1];
    const counter = /^\d+$/.test(line);
    // A line of spaces inside a cue is YouTube's padding, and the text after it is no identifier.
    const mayBeId = counter || /^\d+ ".*"|\/\d+-\d+$/.test(line) || (afterGap && !isTiming(lines[index - 2]));
    if (times) {
      open = [];
      blocks.push({ id, start: times[0], end: times[1], lines: open });
      id = '';
    } else if (DAMAGED.test(line) && (afterGap || id)) {
      damaged.push(index + 1);
      [open, id] = [null, ''];
    } else if (
      mayBeId &&
      (isTiming(lines[index + 1]) || (counter && afterGap && open?.length && isTiming(lines[index + 2])))
    )
      id = line;
    else if (afterGap && /^(?:NOTE|STYLE|REGION)(?:\s|$)/.test(line)) open = blocks.length > 0 ? null : header;
    else if (counter && raw[index - 1] === '' && open !== header && open?.length) {
      damaged.push(index + 1);
      open = null;
    } else open?.push(line);
  }
  return { blocks, damaged, header };
}

/** YouTube's captions scroll: each cue opens with the last lines of the one before. */
function dropRepeatedLines(blocks: Block[]): Block[] {
  let before: string[] = [];
  return blocks.map((block) => {
    const lines = block.lines.map(toText);
    let repeated = Math.min(lines.length, before.length, 3);
    while (repeated > 0 && before.slice(-repeated).join('\n') !== lines.slice(0, repeated).join('\n')) repeated--;
    before = lines;
    return { ...block, lines: block.lines.slice(repeated) };
  });
}

/** Teams numbers the cues of one remark `/150-0`, `/150-1`, and puts other people's interjections between them. */
function gatherOverlaps(blocks: Block[]): Block[] {
  const remarks = new Map<string | number, Block[]>();
  for (const [index, block] of blocks.entries()) {
    const key = /^(.+\/\d+)-\d+$/.exec(block.id)?.[1] ?? index;
    if (remarks.has(key)) remarks.get(key)!.push(block);
    else remarks.set(key, [block]);
  }
  return [...remarks.values()].flat();
}

/** Whether each cue's first line is its speaker, as in the older Teams export. */
function hasNameLines(blocks: Block[]): boolean {
  const names = blocks.flatMap(({ lines: [first, second] }) =>
    first && second && !/[<:]|^\(|[,?!]$|\p{Ll}{3}\.$/u.test(first) && judgeLabel(first) !== 'speech' ? [first] : [],
  );
  const few =
    new Set(names).size <= Math.max(names.length * 0.75, 0) ||
    names.every((name) => /^\p{Lu}\p{Ll}+,? \p{Lu}/u.test(name));
  return few && names.length > 0.8 * blocks.length;
}

function splitVoices({ id, start, end, lines }: Block, nameLines: boolean): Part[] {
  const parts: Part[] = [];
  const open = (label: string | undefined, opensTurn = false): void => {
    parts.push({ speaker: speakerOf(label), named: label !== undefined, start, end, text: '', opensTurn });
  };
  const ownLine = nameLines && lines.length > 1;
  open(ownLine ? lines[0] : /^\d+ "(.*)"/.exec(id)?.[1]);
  const pieces = lines
    .slice(ownLine ? 1 : 0)
    .flatMap((line) => line.split(/(?=<v[ .])|(?<=^|\s)(?=(?:>>|&gt;&gt;)\s)/));
  for (const [index, piece] of pieces.entries()) {
    const voice = VOICE.exec(piece)?.[1];
    const text = toText(piece);
    const bracketed =
      index < pieces.length - 1 && (index === 0 || pieces[index - 1] === '-') && /^\((.+)\)$/.exec(text)?.[1];
    if (voice) open(decodeHTMLStrict(voice));
    else if (bracketed && judgeLabel(bracketed) !== 'speech' && !/^\p{Ll}+(?:s|ing)$/u.test(bracketed)) {
      open(bracketed);
      continue;
    } else if (text === '-' && pieces[index + 1]?.startsWith('(')) continue;
    else if (/^>>+\s/.test(text)) open(undefined, true);
    else if (index > 0 && !parts.at(-1)!.named && startsWithName(text, parts.at(-1)!.text)) open(undefined);
    parts.at(-1)!.text += ` ${voice ? text : text.replace(/^>>+\s/, '')}`;
  }
  return parts.filter(({ named, text }) => text.trim() && (named || !isEventNotice(text.trim())));
}

/** Whether a second `Name:` opens a line inside a cue, after a finished sentence. */
function startsWithName(line: string, before: string): boolean {
  const label = splitAtColon(line.replace(/^- /, ''))?.label;
  return label !== undefined && /[.?!]/.test(before.slice(-1)) && judgeLabel(label) === 'name';
}

function labelByColon(parts: Part[], roll: string[]): Cue[] {
  if (parts.filter((part) => part.named).length > parts.length * 0.05) return parts;
  const texts = parts.map(({ text }) => text.trim().replace(/^- /, ''));
  const labels = findLabels(texts, CAPTION_STYLES, roll);
  // A label that was not believed still shows that its cue does not continue the one before.
  const carries = labelsCarryOver(labels.map((found, index) => (found ?? splitAtColon(texts[index]!))?.label));
  let speaker: string | null = null;
  return parts.map((part, index) => {
    const found = labels[index];
    speaker = part.named ? part.speaker : found ? speakerOf(found.label) : carries && !part.opensTurn ? speaker : null;
    return { ...part, speaker, text: found?.text ?? part.text };
  });
}

function toText(line: string): string {
  return tidy(decodeHTMLStrict(line.replace(TAG, '')));
}
