import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseChunks, roomBehind, tokenizeSpeech } from './chunks.ts';

/** Each token is its own position and its own utterance. */
const speechOf = (length) => ({ ids: [...Array(length).keys()], utterances: [...Array(length).keys()] });
const choose = (length, room, count, worth = Array(length).fill(0)) =>
  chooseChunks(speechOf(length), room, count, worth).map(({ ids }) => ids);

test("32 chunks are the paper's 63, from the start, and all has no cap", () => {
  const chunks = choose(1000, 10, 32);
  expect(chunks.map(([first]) => first)).toEqual(Array.from({ length: 63 }, (_, at) => 5 * at));
  expect(chunks.at(-1).at(-1)).toBe(319);
  expect(choose(1000, 10, 'all')).toHaveLength(199);
});

test('fewer are the most relevant of the whole meeting, in order', () => {
  const worth = Array.from({ length: 1000 }, (_, at) => +((at >= 105 && at < 115) || at >= 990));
  expect(choose(1000, 10, 2, worth).map(([first]) => first)).toEqual([105, 990]);
});

test('chunks fit, keep to their count, and cover all that their count can', () => {
  const worths = fc.array(fc.nat(3), { minLength: 1, maxLength: 120 });
  fc.assert(
    fc.property(worths, fc.integer({ min: 2, max: 21 }), fc.integer({ min: 1, max: 6 }), (worth, room, count) => {
      const chunks = choose(worth.length, room, count, worth);
      expect(chunks.length).toBeLessThanOrEqual(count);
      for (const { length } of chunks) expect(length > 0 && length <= room).toBe(true);
      const reach = count * 2 * Math.floor(room / 2);
      const read = new Set(chunks.flat());
      if (worth.length <= reach) expect(read.size).toBe(worth.length);
      const total = (tokens) => [...tokens].reduce((sum, at) => sum + worth[at], 0);
      expect(total(read)).toBeGreaterThanOrEqual(total(worth.slice(0, reach).keys()));
      expect(new Set(choose(worth.length, room, 'all').flat()).size).toBe(worth.length);
    }),
    { seed: 1 },
  );
});

test('speech is cleaned, labelled on a change of speaker, and mapped back', () => {
  const said = [
    ['Ana', 'Um , ship it .'],
    ['Bo', '{vocalsound}'],
    ['Ana', 'Today.'],
    ['Bo', 'No.'],
  ].map(([speaker, text]) => ({ speaker, text }));
  expect(tokenizeSpeech(said, { encode: (text) => text.trim().split(' ') })).toEqual({
    ids: ['Ana:', 'ship', 'it.', 'Today.', 'Bo:', 'No.'],
    utterances: [0, 0, 0, 2, 3, 3],
  });
});

test('a question that would crowd out the speech is refused', () => {
  expect(roomBehind(Array(9), 512)).toBe(500);
  expect(() => roomBehind(Array(300), 512)).toThrow('Shorten it');
});
