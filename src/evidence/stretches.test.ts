import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tiny } from '../../test/tiny.ts';
import { stretcher, stretchesOf } from './stretches.ts';

test('every sentence is scored once, in order, within a stretch of bounded length', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 30 }), { size: 'medium' }), (lengths) => {
      const sentences = lengths.map((length) => ({ tokens: Array(length).fill(7) }));
      const stretches = stretchesOf(sentences, { scored: 50, before: 10, after: 5 });
      expect(stretches.flatMap(({ scored }) => scored.map((said) => sentences.indexOf(said)))).toEqual([
        ...lengths.keys(),
      ]);
      for (const { read, scored } of stretches) {
        expect(scored.every((said) => read.includes(said))).toBe(true);
        expect(read.flatMap(({ tokens }) => tokens).length).toBeLessThan(50 + 10 + 5 + 3 * 30);
      }
    }),
    { seed: 1 },
  );
});

test("spans hold the sentences' own tokens, and speakers' names make no difference", () => {
  const speech = stretcher(tiny('deberta').checkpoint);
  const talk = (first, second) =>
    speech.tokenize([
      { speaker: first, text: 'We agreed to ship.' },
      { speaker: second, text: 'Um.' },
      { speaker: second, text: 'No decision yet.' },
    ]);
  const { tokens, spans } = speech.join(talk('Ana', 'Bo'));
  expect(spans.map(({ start, end }) => tokens.slice(start, end))).toEqual(talk().map((said) => said.tokens));
  expect(speech.join(talk('SPEAKER_00', 'Okafor, Adaeze')).tokens).toEqual(tokens);
  expect(speech.join(talk('Ana', 'Ana')).tokens).not.toEqual(tokens);
});
