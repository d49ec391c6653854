import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitSentences } from '../transcript/sentences.ts';
import { consensusOf } from './bart-consensus.ts';

test('what several drafts say is kept once and in order, and what one made up is not', () => {
  expect(
    consensusOf([
      'The budget was cut by half. Penguins got free lunch. A van is booked for May.',
      'The budget was cut by half. The roof will be painted green.',
      'Nobody liked jazz. The roof will be painted green. A van is booked for May.',
    ]),
  ).toBe('The budget was cut by half. The roof will be painted green. A van is booked for May.');
});

test('half a sentence at the end of a draft is left out, unless it is the whole draft', () => {
  expect(consensusOf(['Bo came. The van is', 'Bo came. The van is'])).toBe('Bo came.');
  expect(consensusOf(['The van is', ''])).toBe('The van is');
  expect(consensusOf(['', '...'])).toBe('');
});

test('every sentence is one of a draft, and none comes twice', () => {
  const sentence = fc
    .array(fc.constantFrom('van', 'roof', 'green', 'cut'), { minLength: 1, maxLength: 3 })
    .map((words) => `The ${words.join(' ')}.`);
  fc.assert(
    fc.property(fc.array(fc.array(sentence, { minLength: 1 }), { minLength: 1, maxLength: 5 }), (drafts) => {
      const kept = splitSentences(consensusOf(drafts.map((draft) => draft.join(' '))));
      expect(drafts.flat()).toEqual(expect.arrayContaining(kept));
      expect(new Set(kept).size).toBe(Math.max(kept.length, 1));
    }),
    { seed: 1, numRuns: 100 },
  );
});
