import { InputError } from '../core/errors.ts';
import type { Transcript, Utterance } from '../core/types.ts';
import { plainJson, plainLine } from './plain.ts';
import { cueClock, fullClock } from './time.ts';

export const TRANSCRIPT_FORMATS = ['text', 'json', 'vtt', 'srt'] as const;
export type TranscriptFormat = (typeof TRANSCRIPT_FORMATS)[number];

type Cue = { start: number; end: number; utterance: Utterance };

/** An ordinary speaking pace, for cues whose end the transcript does not give. */
const SECONDS_PER_WORD = 0.4;

/** `text` has one line for each utterance, so "line 12" in a citation is its twelfth line. */
export function renderTranscript(transcript: Transcript, format: TranscriptFormat): string {
  const utterances = withUnknownSpeakers(transcript.utterances);
  switch (format) {
    case 'json':
      return plainJson(transcript);
    case 'text':
      return utterances.map(textLine).join('');
    case 'vtt':
      return ['WEBVTT\n', ...cuesOf(utterances).map(vttCue)].join('\n');
    case 'srt':
      return cuesOf(utterances).map(srtCue).join('\n');
  }
}

/** Among named lines, a bare one would be read as the last speaker going on, and their promise given to that speaker. */
function withUnknownSpeakers(utterances: Utterance[]): Utterance[] {
  if (utterances.every(({ speaker }) => speaker === null)) return utterances;
  return utterances.map((utterance) => ({ ...utterance, speaker: utterance.speaker ?? 'Unknown Speaker' }));
}

function textLine(utterance: Utterance): string {
  const time = utterance.start === null ? '' : `[${fullClock(utterance.start)}] `;
  return `${time}${labelled(utterance)}\n`;
}

function vttCue({ start, end, utterance }: Cue): string {
  const voice = speakerLabel(utterance);
  const text = escapeVtt(plainLine(utterance.text));
  return `${cueClock(start, '.')} --> ${cueClock(end, '.')}\n${voice ? `<v ${escapeVtt(voice)}>${text}</v>` : text}\n`;
}

function srtCue({ start, end, utterance }: Cue, index: number): string {
  // SRT has no escapes. A zero-width space keeps players from taking speech for a tag or a cue's times.
  const text = labelled(utterance).replace(/<(?=[a-z/])|\{(?=\\)|--(?=>)|&(?=#?\w+;)/gi, '$&\u200b');
  return `${index + 1}\n${cueClock(start, ',')} --> ${cueClock(end, ',')}\n${text}\n`;
}

function escapeVtt(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Empty when the speaker is unknown. */
export function speakerLabel({ speaker, chat }: Utterance): string {
  return plainLine(`${speaker ?? ''} ${chat ? '(chat)' : ''}`);
}

function labelled(utterance: Utterance): string {
  return [speakerLabel(utterance), plainLine(utterance.text)].filter(Boolean).join(': ');
}

function cuesOf(utterances: Utterance[]): Cue[] {
  if (utterances.every(({ start }) => start === null)) {
    throw new InputError('This transcript has no times, so it cannot be written as subtitles. Write text or JSON.');
  }
  let previousStart = 0;
  return utterances.map((utterance, index) => {
    const start = utterance.start ?? previousStart;
    previousStart = start;
    if (utterance.end !== null && utterance.end > start) return { start, end: utterance.end, utterance };
    const spoken = start + utterance.text.split(' ').length * SECONDS_PER_WORD;
    const next = utterances[index + 1]?.start ?? start;
    return { start, end: next > start ? Math.min(spoken, next) : spoken, utterance };
  });
}
