import { expect, test } from 'vitest';
import { renderTranscript } from './transcript.ts';

const transcript = {
  title: null,
  date: null,
  utterances: [
    { speaker: 'A <B>', start: 1.5, end: 59.9996, text: '<i>x</i> & y -->\n\nz\x1b' },
    { speaker: null, start: 3600, end: null, text: 'No name here.' },
    { speaker: 'C', start: 3601, end: null, text: 'Typed.', chat: true },
  ],
};

test('text has a line for each utterance', () => {
  expect(renderTranscript(transcript, 'text')).toBe(
    '[00:00:01] A <B>: <i>x</i> & y --> z\n[01:00:00] Unknown Speaker: No name here.\n[01:00:01] C (chat): Typed.\n',
  );
});

test('WebVTT escapes speech, and ends a cue that has no end before the next', () => {
  expect(renderTranscript(transcript, 'vtt').split('\n\n')).toEqual([
    'WEBVTT',
    '00:00:01.500 --> 00:01:00.000\n<v A &lt;B&gt;>&lt;i&gt;x&lt;/i&gt; &amp; y --&gt; z</v>',
    '01:00:00.000 --> 01:00:01.000\n<v Unknown Speaker>No name here.</v>',
    '01:00:01.000 --> 01:00:01.400\n<v C (chat)>Typed.</v>\n',
  ]);
});

test('SRT shows speech that looks like a tag', () => {
  const srt = renderTranscript(transcript, 'srt');
  expect(srt).not.toContain('<i>');
  expect(srt.replaceAll('\u200b', '')).toContain('1\n00:00:01,500 --> 00:01:00,000\nA <B>: <i>x</i> & y --> z\n\n2\n');
});

test('JSON is the transcript itself', () => {
  expect(JSON.parse(renderTranscript(transcript, 'json'))).toEqual(transcript);
});

test('subtitles are refused without times', () => {
  const untimed = { ...transcript, utterances: [{ speaker: 'A', start: null, end: null, text: 'Hello.' }] };
  expect(() => renderTranscript(untimed, 'srt')).toThrow('no times');
});
