import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitSentences } from './sentences.ts';

test.each([
  [['We agreed.', 'so that is that']],
  [['Dr. Ruiz paid 4.50 for item No. 3, e.g. tea.', 'Really?', '"Yes."', 'Good']],
  [['The U.S. office is, um... shut.', 'No.', 'It is open.']],
  [['Okay , well .', 'Right ?']],
  [[]],
])('splits %j', (sentences) => {
  expect(splitSentences(sentences.join(' '))).toEqual(sentences);
});

test('loses no word', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'B', '.', '?', ' ', '\n', 'Mr.', '"') });
  fc.assert(
    fc.property(text, (each) => splitSentences(each).join(' ') === each.trim().replace(/\s+/g, ' ')),
    { seed: 1 },
  );
});
