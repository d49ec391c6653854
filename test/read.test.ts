import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { InputError } from '../src/core/errors.ts';
import { renderTranscript, TRANSCRIPT_FORMATS } from '../src/render/transcript.ts';
import { readTranscript } from '../src/transcript/read.ts';

const cli = process.env.MINUTA_CLI ?? 'dist/cli.js';
const samples = 'test/fixtures/formats';

describe('minuta read', () => {
  const folder = mkdtempSync(join(tmpdir(), 'minuta-read-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const read = (args, input) => spawnSync(process.execPath, [cli, 'read', ...args], { input, encoding: 'utf8' });

  test('reads standard input with a roll, an agenda and corrections', () => {
    writeFileSync(join(folder, 'agenda.md'), '# Agenda\r\n1. Cold room\r\n\r\n- Any other business\r\n');
    writeFileSync(join(folder, 'glossary.txt'), Buffer.from('\ufeff# Suppliers\r\npre-door = Prætor\r\n', 'utf16le'));
    const { stdout, status } = read(
      [
        ...['-', '--format', 'json', '--title', 'Sync', '--date', '2025-03-11', '--speaker', 'Speaker 1=Ana'],
        ...[
          '--attendees',
          'Ana; Li, Bo',
          '--agenda',
          join(folder, 'agenda.md'),
          '--glossary',
          join(folder, 'glossary.txt'),
        ],
      ],
      'Speaker 1: Ask Pre-door.',
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      title: 'Sync',
      date: '2025-03-11',
      utterances: [{ speaker: 'Ana', start: null, end: null, text: 'Ask Prætor.' }],
      attendees: ['Ana', 'Li, Bo'],
      agenda: ['Cold room', 'Any other business'],
    });
  });

  test('writes a file, with its warnings on standard error', () => {
    const path = join(folder, 'out.srt');
    const { stdout, stderr } = read([`${samples}/zoom.vtt`, '--start', '5:50', '--speaker', 'Bo=Bob', '-o', path]);
    expect([stdout, stderr]).toEqual(['', expect.stringContaining('minuta: No speaker is called "Bo"')]);
    expect(readFileSync(path, 'utf8')).toContain('00:05:56,400 --> 00:06:00,560\nTom Whitlock: Understood');
  });

  test('refuses bad input with status 2 and one line', () => {
    expect(read(['-'], '')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: 'minuta: standard input: The file is empty.\n',
    });
  });
});

describe('generated meetings', () => {
  const speaker = fc.constantFrom(
    'Ana',
    'Okafor, Adaeze (Finance)',
    'José Núñez',
    'SPEAKER_00',
    "Dr. O'Neil",
    '李明',
    'R&D <2>',
    null,
  );
  const word = fc.constantFrom(
    ...'we,will,not,Friday.,7:30,stand:,Note:,<b>,&,<,-->,=SUM(A1),"so",4.2,€5,ça,#1,*,{x},WEBVTT,Yes?'.split(','),
  );
  const turn = fc.record({ speaker, words: fc.array(word, { maxLength: 150, size: 'max' }), chat: fc.nat(9) });
  const meeting = fc
    .array(turn, { minLength: 1, maxLength: 12 })
    .filter((turns) => turns.some(({ speaker }) => speaker))
    .map((turns) => ({
      title: null,
      date: null,
      utterances: turns.map(({ speaker, words, chat }, index) => ({
        speaker,
        start: index * 100,
        end: index * 100 + 60,
        text: ['So', ...words].join(' '),
        ...(chat === 0 && speaker && { chat: true }),
      })),
    }));
  const wordsOf = ({ utterances }) =>
    utterances.flatMap(({ speaker, text, chat }) => text.split(' ').map((each) => `${speaker}|${chat}|${each}`));

  test.each(TRANSCRIPT_FORMATS)('keep their speakers, words and times through %s', async (format) => {
    const roundTrip = fc.asyncProperty(meeting, async (written) => {
      const { transcript, warnings } = await readTranscript({ text: renderTranscript(written, format) });
      expect(warnings).toEqual([]);
      expect(wordsOf(transcript)).toEqual(wordsOf(written));
      const exact = transcript.utterances.filter(({ approximate }) => !approximate).map(({ start }) => start);
      expect(written.utterances.map(({ start }) => start)).toEqual(expect.arrayContaining(exact));
      expect(exact[0]).toBe(0);
      expect((await readTranscript({ text: renderTranscript(transcript, 'json') })).transcript).toEqual(transcript);
    });
    await fc.assert(roundTrip, { seed: 4, numRuns: 100 });
  });
});

test('a mutated file is read or refused, and never crashes a reader', async () => {
  const files = readdirSync(samples)
    .filter((name) => !/^\.|README|expected/.test(name))
    .map((name) => readFileSync(join(samples, name)));
  const insertion = fc.constantFrom(
    '',
    '\n',
    '\n\n',
    ':',
    '"',
    '-->',
    '<v ',
    '(',
    '[',
    '{',
    'null',
    '-1',
    '99:99',
    '1e999',
    '\t',
    '\0',
    'é',
  );
  const edit = fc.record({ place: fc.nat(9999), length: fc.nat(40), insertion });
  const survives = fc.asyncProperty(
    fc.constantFrom(...files),
    fc.array(edit, { minLength: 1, maxLength: 6 }),
    async (file, edits) => {
      let bytes = file;
      for (const { place, length, insertion } of edits) {
        const at = Math.floor((place / 10_000) * bytes.length);
        bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(insertion), bytes.subarray(at + length)]);
      }
      const result = await readTranscript({ bytes }).catch((error) => error);
      if (result instanceof Error) return void expect(result).toBeInstanceOf(InputError);
      for (const { start, end, text } of result.transcript.utterances) {
        expect(text).not.toBe('');
        expect([start, end].every((time) => time === null || (Number.isFinite(time) && time >= 0))).toBe(true);
      }
    },
  );
  await fc.assert(survives, { seed: 4, numRuns: 600 });
});
