import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { seededRandom } from '../core/random.ts';
import { leastWords } from './estimate.ts';

const WORDS = 'we moved the café order à Friday, so Depot needs 2 more refrigerated vans. OK?'.split(' ');
const clock = (at) => new Date(1000 * at).toISOString().slice(11, 23);
const LAYOUTS = {
  text: ['', (name, text) => `${name}: ${text}\n`],
  headed: ['Weekly call\r\n\r\n', (name, text, at) => `${name}  ${clock(at).slice(0, 8)}\r\n${text}\r\n\r\n`],
  'one line': ['', (_, text) => `${text} `],
  vtt: ['WEBVTT\n\n', (name, text, at) => `a1/${at}-0\n${clock(at)} --> ${clock(at + 1)}\n<v ${name}>${text}</v>\n\n`],
  csv: ['Speaker,Start,Text\n', (name, text, at) => `${name},${at},"${text}"\n`],
  jsonl: ['', (speaker, text, start) => `${JSON.stringify({ speaker, start, text })}\n`],
};

/** Over a million characters, in turns of up to `longest` words. */
function meeting(layout, longest, seed) {
  const random = seededRandom(seed);
  const [head, turn] = LAYOUTS[layout];
  let [text, words] = [head, 0];
  for (let at = 0; text.length < 1_100_000; at++) {
    const length = 1 + Math.floor(longest * random());
    const said = Array.from({ length }, () => WORDS[Math.floor(WORDS.length * random())]);
    text += turn(at % 2 ? 'Ana Ruiz' : 'Bo Li', said.join(' '), at);
    words += length;
  }
  return { text, words };
}

test.each(Object.keys(LAYOUTS))('the estimate for %s is near the count of words, and never over it', async (layout) => {
  const saved = fc.constantFrom('utf-8', 'windows-1252', 'utf-16le', 'utf-16be');
  const property = fc.asyncProperty(fc.constantFrom(1, 4, 60), saved, fc.nat(), async (longest, encoding, seed) => {
    const { text, words } = meeting(layout, longest, seed);
    const estimate = await leastWords(iconv.encode(text, encoding, { addBOM: true }), undefined, []);
    expect(estimate).toBeLessThanOrEqual(words);
    expect(estimate).toBeGreaterThan(0.8 * words);
  });
  await fc.assert(property, { seed: layout.length, numRuns: 2 });
});

test('comments between cues are not counted', async () => {
  const { text, words } = meeting('vtt', 60, 1);
  const commented = text.replaceAll('\n\n', `\n\nNOTE ${'a remark by the editor '.repeat(9)}\n\n`);
  expect(await leastWords(Buffer.from(commented), undefined, [])).toBeLessThanOrEqual(words);
});

test('JSON that repeats its words counts them once at most', async () => {
  const { text, words } = meeting('one line', 60, 1);
  const list = text.split(' ').map((word) => ({ text: word }));
  const json = JSON.stringify({ text, words: list, utterances: [{ text, words: list }] });
  expect(await leastWords(Buffer.from(json), undefined, [])).toBeLessThanOrEqual(words);
});
