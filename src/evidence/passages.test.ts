import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cutIntoPassages, indexMeeting } from './index.ts';

function cut(lines) {
  const utterances = lines.map((text, at) => ({ speaker: at % 2 ? 'Ana' : 'Bo', start: null, end: null, text }));
  return cutIntoPassages(indexMeeting({ title: null, date: null, utterances }, 'en'));
}

describe('passages', () => {
  test('hold every utterance once, in order, and stay short', () => {
    fc.assert(
      fc.property(
        fc.array(fc.integer({ min: 1, max: 70 }), { minLength: 1, maxLength: 80, size: 'max' }),
        (lengths) => {
          const ranges = cut(lengths.map((length, at) => `word${at % 7} `.repeat(length)));
          expect([...ranges.map(({ start }) => start), lengths.length]).toEqual([0, ...ranges.map(({ end }) => end)]);
          for (const { start, end } of ranges)
            expect(lengths.slice(start, end).reduce((a, b) => a + b)).toBeLessThanOrEqual(640);
        },
      ),
      { seed: 1, numRuns: 20 },
    );
  });

  test('end where the subject changes', () => {
    const budget = Array(40).fill('The budget for salaries and rent has grown again lately.');
    const roof = Array(52).fill('The roof leaks whenever heavy rain fills those old gutters.');
    expect(cut([...budget, ...roof])[0].end).toBe(40);
  });
});
