import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readTranscript } from './read.ts';

const folder = 'test/fixtures/formats';
const expected = JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8'));

function toTurns(utterances) {
  const turns = [];
  for (const utterance of utterances) {
    const last = turns.at(-1);
    if (last?.speaker === utterance.speaker)
      Object.assign(last, { text: `${last.text} ${utterance.text}`, end: utterance.end });
    else turns.push({ ...utterance });
  }
  return turns;
}

describe.each(Object.entries(expected.files))('%s', (name, { carries, starts, labels }) => {
  const path = `${folder}/${name}`;

  test('gives the speakers, words, times, title and date that it carries', async () => {
    const { transcript, warnings } = await readTranscript(path);
    expect(warnings).toEqual([]);
    expect(transcript.title).toBe(carries.title ? expected.meeting.title : null);
    expect(transcript.date).toBe(carries.date ? expected.meeting.date : null);
    const turns = toTurns(transcript.utterances);
    if (carries.speakers === 'none' || carries.speakers === 'changes') {
      expect(turns).toMatchObject([{ speaker: null, text: expected.turns.map((turn) => turn.text).join(' ') }]);
      if (carries.time === 'offset')
        expect(transcript.utterances.map(({ start }) => start)).toEqual(expect.arrayContaining([starts[0], starts[7]]));
      return;
    }
    const labelOf = (speaker) =>
      [labels?.[speaker] ?? speaker].flat().map((label) => (typeof label === 'number' ? `Speaker ${label}` : label))[0];
    expect(turns.map(({ speaker, text }) => [speaker, text])).toEqual(
      expected.turns.map(({ speaker, text }) => [labelOf(speaker), text]),
    );
    const lead = carries.time === 'clock' ? starts[0] - turns[0].start : 0;
    expect(turns.map(({ start }) => (start === null ? null : start + lead))).toEqual(starts ?? turns.map(() => null));
    if (carries.end)
      for (const [index, { end }] of turns.entries()) expect(Math.abs(end - expected.turns[index].end)).toBeLessThan(1);
  });

  test('is read back from its JSON unchanged', async () => {
    const { transcript } = await readTranscript(path);
    expect((await readTranscript({ text: JSON.stringify(transcript) })).transcript).toEqual(transcript);
  });

  if (name.endsWith('.docx')) return;
  test('reads the same in other encodings and with other line ends', async () => {
    const { transcript } = await readTranscript(path);
    const text = readFileSync(path, 'utf8').replace('\ufeff', '');
    const saves = [
      iconv.encode(text.replace(/\r?\n/g, '\r\n'), 'utf-16le', { addBOM: true }),
      iconv.encode(text.replace(/\r?\n/g, '\r'), 'utf-16be', { addBOM: true }),
      iconv.encode(text, 'windows-1252'),
      Buffer.from(`\n\n${text.replace(/\r?\n/g, ' \n').normalize('NFD')}`),
    ];
    for (const bytes of saves) expect((await readTranscript({ bytes })).transcript).toEqual(transcript);
  });
});
