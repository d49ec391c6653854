import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseAnchors } from './anchors.ts';
import { salience } from './salience.ts';
import { keepAnchorRich } from './sentences.ts';
import { tokenizeMeeting, windowsOf } from './windows.ts';

const letters = {
  encode: (text) => [...text.trim()].map((letter) => letter.charCodeAt(0)),
  decode: (ids) => String.fromCharCode(...ids),
};
const sentence = (text, speaker = 'A') => ({ utterance: 0, speaker, words: text.split(' ') });
const word = fc.constantFrom('a', 'bus,', 'dog.');
const meetings = fc.array(
  fc.record({
    utterance: fc.constant(0),
    speaker: fc.constantFrom('A', 'B', null),
    words: fc.array(word, { minLength: 2, maxLength: 9 }),
  }),
  { minLength: 1, maxLength: 40, size: 'max' },
);
const seeded = { seed: 1, numRuns: 60 };

test('a speaker is named on a change, lone words go, and [EOM] is the last response', () => {
  const meeting = tokenizeMeeting(
    [sentence('a b.'), sentence('Yes.', 'C'), sentence('c d'), sentence('e f', 'B')],
    letters,
  );
  const shown = windowsOf(meeting, 2).map(({ start, end, response }) => [
    letters.decode(meeting.ids.slice(start, end)),
    letters.decode(response),
  ]);
  expect(shown).toEqual([
    ['A:ab.', 'cd'],
    ['A:ab.cd', 'B:ef'],
    ['cdB:ef', '[EOM]'],
  ]);
  expect(meeting.places.slice(0, 6)).toEqual([
    null,
    null,
    { sentence: 0, word: 0 },
    { sentence: 0, word: 1 },
    null,
    { sentence: 2, word: 0 },
  ]);
});

test('each view tiles the meeting from its start, and the first covers all of it', () => {
  fc.assert(
    fc.property(meetings, fc.integer({ min: 1, max: 8 }), (sentences, views) => {
      const meeting = tokenizeMeeting(sentences, letters);
      const reached = new Array(views).fill(0);
      for (const { view, start, end } of windowsOf(meeting, 8, views)) {
        expect(start).toBe(reached[view]);
        reached[view] = end;
      }
      expect(reached[0]).toBe(meeting.ids.length);
    }),
    seeded,
  );
});

test('anchors are distinct content words within the ratio, never labels or punctuation', () => {
  fc.assert(
    fc.property(meetings, fc.constantFrom('vote', 'average'), (sentences, aggregation) => {
      const meeting = tokenizeMeeting(sentences, letters);
      const windows = windowsOf(meeting, 8, 4);
      const scores = windows.map(({ start, end }) =>
        Float32Array.from(meeting.places.slice(start, end), (place, at) => (place ? Math.sin(at) : 9)),
      );
      const anchors = chooseAnchors(meeting, windows, scores, 0.2, aggregation);
      expect(anchors.length > 0).toBe(meeting.content.includes(true));
      expect(anchors.length).toBeLessThanOrEqual(Math.ceil(0.2 * meeting.ids.length));
      expect(
        new Set(anchors.filter((token) => meeting.places[token] && meeting.ids[token] !== 'a'.charCodeAt(0))).size,
      ).toBe(anchors.length);
    }),
    seeded,
  );
});

test("voting takes each view's favourite, and averaging the steady second", () => {
  const content = [true, true, true, true];
  const windows = [0, 1].map((view) => ({ view, start: 0, end: 4 }));
  const scores = [Float32Array.of(9, 7, 1, 0), Float32Array.of(0, 7, 1, 8)];
  expect(chooseAnchors({ content }, windows, scores, 0.5, 'vote')).toEqual([0, 3]);
  expect(chooseAnchors({ content }, windows, scores, 0.5, 'average')).toEqual([1, 0]);
});

test('the sentences kept are in order and within the budget', () => {
  fc.assert(
    fc.property(meetings, fc.array(fc.nat()), fc.nat(200), (sentences, picks, budget) => {
      const kept = keepAnchorRich(
        sentences,
        picks.map((pick) => ({ sentence: pick % sentences.length, word: 0 })),
        budget,
      );
      expect(kept.flatMap(({ words }) => words).length).toBeLessThanOrEqual(budget);
      expect(kept).toEqual(sentences.filter((candidate) => kept.includes(candidate)));
    }),
    seeded,
  );
});

test('an anchored sentence keeps its short reply, and an essential one needs no anchor', () => {
  const sentences = [
    'it was a long week',
    'can you send it',
    'Sure.',
    'the bus was late again',
    'I will call them',
  ].map((text) => sentence(text));
  const kept = keepAnchorRich(sentences, [{ sentence: 1, word: 2 }], 9, ({ words }) => words[1] === 'will');
  expect(kept).toEqual([sentences[1], sentences[2], sentences[4]]);
});

test('a token shares in the scores of the content words of its own sentence only', () => {
  const meeting = { places: [0, 0, 0, 1].map((at) => ({ sentence: at })), content: [true, false, true, true] };
  const steadied = salience(meeting, { start: 0, response: [] }, Float32Array.of(1, 100, 4, 10));
  expect([0, 2, 3].map((at) => steadied[at] / 8)).toEqual([3, 4.5, 10]);
});
