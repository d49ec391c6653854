import { expect, test } from 'vitest';
import { leaningFrom, usualCounts } from './bart-leaning.ts';

const SPELLINGS = [' the', ' remote', ' Remote', ' ferry', 'Ferry', ' budget', ' constructor', '.'];
const vocabulary = {
  decode: ([id]) => SPELLINGS[id],
  encode: (text) => (SPELLINGS.includes(text) ? [SPELLINGS.indexOf(text)] : [0, 0]),
};
const speech = (counts) =>
  Object.entries(counts).flatMap(([word, count]) => new Array(count).fill(SPELLINGS.indexOf(word)));
const usual = { tokens: 100, counts: { remote: 20, budget: 5 } };

function biases(ids, written = []) {
  const scores = new Float32Array(SPELLINGS.length);
  leaningFrom(usual, ids, vocabulary)(written, scores);
  return Object.fromEntries(SPELLINGS.map((spelling, id) => [spelling, scores[id]]));
}

test('each meeting counts alike in the usual one, whatever its length, and only content words are counted', () => {
  const meetings = [
    speech({ ' remote': 1, ' Remote': 1, ' the': 7, '.': 1 }),
    speech({ ' budget': 100, ' ferry': 1, ' the': 899 }),
  ];
  expect(usualCounts(meetings, 100, vocabulary)).toEqual({ remote: 10, budget: 5 });
});

test('a word gains where it is said more than usual and loses where it is said less, in any case', () => {
  const found = biases(speech({ ' ferry': 9, ' budget': 10, ' constructor': 1, ' the': 180 }));
  expect(found[' ferry']).toBeGreaterThan(found[' constructor']);
  expect(found[' constructor']).toBeGreaterThan(0);
  expect(found[' remote']).toBeLessThan(0);
  expect(found).toMatchObject({ Ferry: found[' ferry'], ' Remote': found[' remote'], ' budget': 0, ' the': 0, '.': 0 });
});

test('once written, a word gains no more, but one that was never said goes on losing', () => {
  const ids = speech({ ' ferry': 9, ' the': 91 });
  const found = biases(ids, speech({ Ferry: 1, ' remote': 1 }));
  expect(found).toMatchObject({ ' ferry': 0, Ferry: 0, ' remote': biases(ids)[' remote'] });
});
