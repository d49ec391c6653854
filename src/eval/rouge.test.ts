import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rouge } from './rouge.ts';

const all = (score) => ({ rouge1: score, rouge2: score, rougeL: score, rougeLsum: score });

// Expected values are from rouge-score 0.1.2 with use_stemmer=True, given one sentence a line.
test.each([
  {
    name: 'inflected words',
    prediction: 'The team is using two days for testing the releases.',
    reference: 'The teams use one day to test the release.',
    expected: { rouge1: 0.736842, rouge2: 0.352941, rougeL: 0.736842, rougeLsum: 0.736842 },
  },
  {
    name: 'sentences in another order',
    prediction: 'The budget was cut. We ship on Friday! Who writes the notes?',
    reference: 'We will ship on Friday. Nobody writes notes. The budget is cut by half.',
    expected: { rouge1: 0.692308, rouge2: 0.25, rougeL: 0.461538, rougeLsum: 0.692308 },
  },
  {
    name: 'a word wanted more often than written',
    prediction: 'The plan is the plan.',
    reference: 'The plan is late. The plan is costly. The plan stays.',
    expected: { rouge1: 0.625, rouge2: 0.428571, rougeL: 0.625, rougeLsum: 0.625 },
  },
  {
    name: 'ties between subsequences',
    prediction: 'red blue. green red',
    reference: 'blue red green. red blue red',
    expected: { rouge1: 0.8, rouge2: 0.5, rougeL: 0.6, rougeLsum: 0.6 },
  },
  {
    name: 'punctuation, digits and accents',
    prediction: "Café costs rose 3.5% (Q2), didn't they?",
    reference: "The cafe's costs rose by 3.5 percent in Q2.",
    expected: { rouge1: 0.5, rouge2: 0.222222, rougeL: 0.5, rougeLsum: 0.5 },
  },
  {
    name: 'line breaks',
    prediction: 'send notes\nbook the room',
    reference: 'book the room and send notes',
    expected: { rouge1: 0.909091, rouge2: 0.666667, rougeL: 0.545455, rougeLsum: 0.909091 },
  },
])('equals rouge-score on $name', ({ prediction, reference, expected }) => {
  const scores = rouge(prediction, reference);
  for (const [name, value] of Object.entries(expected)) expect(scores[name], name).toBeCloseTo(value, 5);
});

test('is 1 for the same words and 0 for none', () => {
  expect(rouge('We agreed. Ship it!', 'we agreed. ship it')).toEqual(all(1));
  expect(rouge('', 'We agreed.')).toEqual(all(0));
  expect(rouge('...', '')).toEqual(all(0));
});

test('no subsequence score exceeds ROUGE-1, which is symmetric', () => {
  const text = fc.array(fc.constantFrom('we', 'ship', 'it', 'now.', 'no!')).map((words) => words.join(' '));
  fc.assert(
    fc.property(text, text, (first, second) => {
      const { rouge1, rougeL, rougeLsum } = rouge(first, second);
      expect(Math.max(rougeL, rougeLsum)).toBeLessThanOrEqual(rouge1);
      expect(rouge(second, first).rouge1).toBe(rouge1);
    }),
    { seed: 1 },
  );
});
