import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { readTranscript } from './read.ts';

const sample = (name) => `test/fixtures/formats/${name}`;
const utterancesOf = async (...args) => (await readTranscript(...args)).transcript.utterances;
const textOf = async (...args) => (await utterancesOf(...args)).map(({ text }) => text).join(' ');
const sentences = (count) =>
  Array.from({ length: count }, (_, index) => `This is point ${index} of the plan for the year.`).join(' ');

describe('utterances', () => {
  test('a long turn is split at sentence ends, with estimated times', async () => {
    const utterances = await utterancesOf({ text: `Ana  0:00\n${sentences(18)}\n\nBo  1:30\nFine.` });
    expect(utterances.map(({ start, approximate }) => [start, approximate])).toEqual([
      [0, undefined],
      [30, true],
      [60, true],
      [90, undefined],
    ]);
    expect(utterances[1].text).toMatch(/^This is point 6 .* point 11 of the plan for the year\.$/);
  });

  test('speech with no punctuation or speakers is split too', async () => {
    const utterances = await utterancesOf({ text: 'word '.repeat(600) });
    expect(utterances.map(({ text }) => text.split(' ').length)).toEqual(Array(10).fill(60));
  });

  test('turns between two marks are spread across them', async () => {
    const turns = ['Ana', 'Bo', 'Ana', 'Bo'].map((name) => `${name}: ${sentences(5)}`).join('\n');
    const utterances = await utterancesOf({ text: `${turns}\n00:01:20\nAna: Done.` });
    expect(utterances.map(({ start }) => start)).toEqual([0, 20, 40, 60, 80]);
    expect(utterances.every(({ approximate }) => approximate)).toBe(true);
  });

  test("a caller's utterances, and those of saved minutes, keep their indexes", async () => {
    const utterances = ['One.', 'Two.'].map((text, start) => ({ speaker: 'Ana', start, end: null, text }));
    expect(await utterancesOf({ utterances })).toEqual(utterances);
    const minutes = { version: 1, summary: [{ text: 'No.' }], transcript: { title: null, date: null, utterances } };
    expect(await utterancesOf({ text: JSON.stringify(minutes) })).toEqual(utterances);
  });
});

describe('date', () => {
  test.each([
    ['GMT20250311-100000_Recording.vtt', '2025-03-11'],
    ['2025-03-11 10.00.00 Sync/meeting_saved_closed_caption.txt', '2025-03-11'],
    ['réunion 11 mars 2025.txt', '2025-03-11'],
    ['sync 25.03.2025.txt', '2025-03-25'],
    ['backup-2024-01-01/20295180.txt', null],
  ])('from the name %s', async (name, date) => {
    expect((await readTranscript({ text: 'Ana: We met on 2 May 2020.', name })).transcript.date).toBe(date);
  });

  test('one that reads two ways is reported and not used', async () => {
    const { transcript, warnings } = await readTranscript({ text: 'Date: 03/04/2025\nAna: Hello.' });
    expect([transcript.date, warnings]).toEqual([null, [expect.stringContaining('03/04/2025')]]);
  });
});

describe('cuts', () => {
  test.each(['zoom.vtt', 'teams.docx', 'deepgram-words.json'])('remove speech from %s', async (name) => {
    const text = await textOf(sample(name), { start: '0:31', end: 342, exclude: ['0:44-5:17'] });
    expect(text).toMatch(/^So do we repair .* stocks the parts\. Then we are agreed\. .* day of the swap\.$/);
  });

  test('an excluded range takes all that may lie in it when times are coarse', async () => {
    const { transcript, warnings } = await readTranscript(sample('meet.txt'), { exclude: ['0:40-0:50'] });
    expect(transcript.utterances[0].text).toBe('It holds until the end of March.');
    expect(warnings).toEqual([expect.stringContaining('no exact times around 0:40-0:50')]);
  });

  test.each([
    ['plain.txt', { start: 10 }, 'need a time'],
    ['zoom.vtt', { start: '1:00:00' }, 'No speech is left'],
    ['zoom.vtt', { exclude: ['5:00-1:00'] }, 'needs a range'],
    ['zoom.vtt', { end: 'soon' }, 'is not a time'],
    ['zoom.vtt', { date: '2025-02-30' }, 'YYYY-MM-DD'],
  ])('%s with %j is refused', async (name, options, message) => {
    await expect(readTranscript(sample(name), options)).rejects.toThrow(message);
  });
});

describe('several files', () => {
  const chat = {
    text: '10:00:30 From Cy to Everyone:\n\tSee the quote\n10:00:40 From Cy to Tom(Direct Message):\n\tsecret\n\tstill secret\n10:00:41 From Cy to Tom : secret',
  };

  test('a part whose times start again follows the first, and keeps its numbered voices apart', async () => {
    const parts = ['Speaker 1  0:00\nHello.\nSpeaker 2  1:00\nBye.', 'Speaker 1  0:05\nWe are back.'].map((text) => ({
      text,
    }));
    expect((await utterancesOf(parts)).at(-1)).toMatchObject({ speaker: 'Speaker 1 (part 2)', start: 65 });
  });

  test('parts that repeat each other or differ in date are refused', async () => {
    await expect(readTranscript([sample('zoom.vtt'), sample('whisper.json')])).rejects.toThrow('repeats the speech');
    await expect(readTranscript([sample('teams.txt'), { text: 'Ana: Hi.', name: '2025-03-12.txt' }])).rejects.toThrow(
      'dated 2025-03-11',
    );
  });

  test('chat is merged by time, without its direct messages', async () => {
    const { transcript, warnings } = await readTranscript([chat, sample('zoom.vtt')], { clock: '10:00' });
    expect(transcript.utterances[3]).toEqual({
      speaker: 'Cy',
      start: 30,
      end: null,
      text: 'See the quote',
      chat: true,
    });
    expect(JSON.stringify(transcript)).not.toContain('secret');
    expect(warnings).toEqual(['Part 1: Skipped 2 direct messages in the chat.']);
  });

  test('chat is cut with the speech, and only when its place is known', async () => {
    await expect(readTranscript([sample('zoom.vtt'), chat], { exclude: ['0:20-1:00'] })).rejects.toThrow('--clock');
    expect(await textOf([sample('zoom.vtt'), chat], { exclude: ['0:20-1:00'], clock: '10:00' })).not.toContain(
      'See the quote',
    );
  });
});

test('the roll gives spellings, and a rename that matches nobody is reported', async () => {
  const { transcript, warnings } = await readTranscript(
    { text: 'Nunez, Jose: Hello.' },
    { attendees: ['José Núñez'], speakers: { Bo: 'Bob' } },
  );
  expect(transcript.utterances[0].speaker).toBe('José Núñez');
  expect(warnings).toEqual([expect.stringContaining('No speaker is called "Bo"')]);
});

describe('what cannot be read', () => {
  const binary = (opening) => ({ bytes: Buffer.concat([Buffer.from(opening, 'latin1'), Buffer.alloc(600)]) });

  test.each([
    ['is empty', { bytes: new Uint8Array() }],
    ['no speech', { text: 'WEBVTT\n\n00:01.000 --> 00:09.000\n[Music]' }],
    ['notes and no speech', { text: '# Summary\nThe team met.' }],
    ['no list of speech', { text: '{"name":"minuta"}' }],
    ['column of speech', { text: 'Start,Speaker\n0:04,Ana' }],
    ['audio', binary('RIFF\0\0\0\0WAVEfmt ')],
    ['video', binary('\0\0\0\x18ftypmp42')],
    ['PDF', { bytes: Buffer.from('%PDF-1.7\n1 0 obj') }],
    ['old Word .doc', binary('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1')],
    ['binary', binary('\x07')],
    ['archive', { bytes: zipSync({ 'a.vtt': strToU8('WEBVTT') }) }],
    ['no such file', 'missing.vtt'],
    ['folder', 'test'],
    ['500,000 words', { text: 'word '.repeat(500_001) }],
    ['64 MiB', { bytes: Buffer.alloc(2 ** 26 + 1, 'a') }],
    ['64 MiB when unpacked', { bytes: zipSync({ 'word/document.xml': new Uint8Array(2 ** 26 + 1) }, { level: 1 }) }],
  ])('%s', async (message, source) => {
    const error = await readTranscript(source).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
  });
});

test('a transcript that is read again keeps its roll and agenda', async () => {
  const options = { attendees: ['Ana Ruiz', 'Bo Li'], agenda: ['Roof'] };
  const { transcript } = await readTranscript({ text: 'Ana Ruiz: The roof leaks.\nBo Li: I will call.' }, options);
  expect((await readTranscript(transcript)).transcript).toEqual({ ...transcript, ...options });
});
