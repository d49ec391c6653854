import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { renderMinutes } from './minutes.ts';
import { parseMinutes } from './saved.ts';

const saved = readFileSync('test/fixtures/minutes.json', 'utf8');

test.each([
  ['"by Friday",', '"by Friday"', 'm.json, line 13: this is not valid JSON (comma expected).'],
  ['"2025-03-14"', '"2025-02-30"', 'm.json, line 13: actions[0].dueDate: expected a date such as 2025-03-11.'],
  ['"owner": "Speaker 1"', '"onwer": "Ana"', 'm.json, line 6: actions[0].owner: missing.'],
  ['[1, 3]', '[1, 5]', 'm.json, line 32: topics[0].notes[0].citations: there is no utterance 5'],
  ['[2, 1]', '[]', 'm.json, line 4: decisions[0].citations: expected a citation, or "origin": "user".'],
])('changing %s to %s names the place', (before, after, message) => {
  expect(() => parseMinutes(saved.replace(before, after), 'm.json')).toThrow(message);
});

test('comments, trailing commas and an uncited item of the user pass', () => {
  const edited = saved.replace('[1, 3]', '[]').replace('cue."]', 'cue.",] /* checked */');
  expect(parseMinutes(edited).topics[0].notes[0].citations).toEqual([]);
});

test.each(['', 'WEBVTT', '[]', '{"utterances": []}', 'Ana: {laughs} yes'])('"%s" is not minutes', (text) => {
  expect(() => parseMinutes(text)).toThrow('does not hold saved minutes');
});

test('a damaged file is refused or can be written', async () => {
  const insert = fc.constantFrom('', '"', '9', '-', 'null', '{', ']', ',');
  const property = fc.asyncProperty(fc.nat(saved.length), fc.nat(6), insert, async (at, cut, text) => {
    let minutes: ReturnType<typeof parseMinutes>;
    try {
      minutes = parseMinutes(saved.slice(0, at) + text + saved.slice(at + cut));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    expect(await renderMinutes(minutes, 'md')).not.toMatch(/undefined|NaN|Invalid/);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
