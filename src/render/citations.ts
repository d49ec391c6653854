import type { Utterance } from '../core/types.ts';
import { type Phrases, quoted } from './phrases.ts';
import { plainLine } from './plain.ts';
import { shortClock } from './time.ts';
import { speakerLabel } from './transcript.ts';

/** An utterance as minutes show it. */
export type Line = {
  /** Its place in the transcript, from 1. */
  number: number;
  speaker: string | null;
  /** `12:04`, `~12:04` when interpolated, or `line 12` when there is no time. */
  at: string;
  /** What a citation shows: the time, or else the line and its first words. */
  label: string;
  /** Into the recording. */
  url: string | null;
  text: string;
};

const FIRST_WORDS = /^\S{1,24}(?: \S{1,24}(?!\S)){0,4}/u;

export function lineOf(
  utterance: Utterance,
  index: number,
  phrases: Phrases,
  link?: (seconds: number) => string,
): Line {
  const { start, approximate } = utterance;
  const line = { number: index + 1, speaker: speakerLabel(utterance) || null, text: plainLine(utterance.text) };
  if (start !== null) {
    const at = (approximate ? '~' : '') + shortClock(start);
    return { ...line, at, label: at, url: link?.(start) ?? null };
  }
  const at = `${phrases.line} ${line.number}`;
  const opening = FIRST_WORDS.exec(line.text)?.[0] ?? '';
  return { ...line, at, label: `${at} ${quoted(opening === line.text ? opening : `${opening}…`, phrases)}`, url: null };
}

/**
 * Names each speaker once, as in `Ana 5:17, 5:25; Tom 5:31`. The parts are text, except that
 * a format shows each citation its own way, usually as a link.
 */
export function citationParts(citations: Line[]): (string | Line)[] {
  const speakers = [...new Set(citations.map(({ speaker }) => speaker))];
  return speakers.flatMap((speaker, speakerIndex) => {
    const opening = (speakerIndex > 0 ? '; ' : '') + (speaker ? `${speaker} ` : '');
    return citations.filter((line) => line.speaker === speaker).flatMap((line, i) => [i > 0 ? ', ' : opening, line]);
  });
}

export function citationText(citations: Line[]): string {
  return citationParts(citations)
    .map((part) => (typeof part === 'string' ? part : part.label))
    .join('');
}
