import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanSentences, cleanWords } from './clean.ts';

test.each([
  ['Um, so {vocalsound} we we need, you know, the the order .', 'so we need, the order.'],
  ['I think I think it works, uh.', 'I think it works.'],
  ['No. No.', 'No. No.'],
  ['Mm-hmm, a 5 mm gap by twenty twenty five.', 'Mm-hmm, a 5 mm gap by twenty twenty five.'],
  ['Do you know the ER rota?', 'Do you know the ER rota?'],
])('%s', (said, cleaned) => {
  expect(cleanWords(said).join(' ')).toBe(cleaned);
});

test('English fillers are words in other languages', () => {
  expect(cleanWords('Er kommt um drei, nous nous voyons.', 'de').join(' ')).toBe('Er kommt um drei, nous nous voyons.');
});

test('sentences are short and not empty, and point back to their utterances in order', () => {
  const text = fc.array(fc.oneof(fc.constantFrom('um', '.', ',', 'the', '{gap}'), fc.string()), {
    maxLength: 150,
    size: 'max',
  });
  fc.assert(
    fc.property(fc.array(text), (turns) => {
      const sentences = cleanSentences(turns.map((words, at) => ({ speaker: `S${at}`, text: words.join(' ') })));
      for (const [at, { utterance, speaker, words }] of sentences.entries()) {
        expect(speaker).toBe(`S${utterance}`);
        expect(utterance).toBeGreaterThanOrEqual(sentences[at - 1]?.utterance ?? 0);
        expect(words.length > 0 && words.length <= 40).toBe(true);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
