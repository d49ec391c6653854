import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { figuresOf, valuesHeard, wasSaid } from './numbers.ts';

const values = (text, language = 'en') => figuresOf(text, language).map(({ value }) => value);

describe('numbers', () => {
  it.each([
    ['nineteen years', [19]],
    ['4,200 euros', [4200]],
    ['the twenty-sixth', [26]],
    ['nine Am', [9]],
    ['2.5 million', [2_500_000]],
    ['two point five million', [2_500_000]],
    ['a hundred and fifty', [150]],
    ['fifteen hundred', [1500]],
    ['two hundred and three hundred', [200, 300]],
    ['$40k by 9:00', [40_000, 9]],
    ['six per cent', [6]],
    ['a grand plan', []],
  ])('reads %s', (text, expected) => expect(values(text)).toEqual(expected));

  it('reads the separators of other languages', () => {
    expect(values('4 200 euros et 2,5 millions', 'fr')).toEqual([4200, 2_500_000]);
    expect(values('4.200 Euro', 'de')).toEqual([4200]);
  });

  it('hears figures that are said in groups', () => {
    expect(valuesHeard('twelve fifty', 'en')).toContain(12.5);
    expect(valuesHeard('to nine nine am', 'en')).not.toContain(9.9);
    expect(valuesHeard('room two oh six', 'en')).toContain(206);
  });

  it.each([
    ['thirty-one thousand against twenty-two', 22_000, true],
    ['twenty thousand, or eighteen five in cash', 18_500, true],
    ['three million against two point five', 2_500_000, true],
    ['eighteen fifty, fitted', 1850, true],
    ['eighteen fifty, fitted', 18_500, false],
    ['twenty-two of them', 22_000, false],
  ])('in "%s", that %d was said is %s', (speech, value, expected) => {
    expect(wasSaid(value, valuesHeard(speech, 'en'))).toBe(expected);
  });

  it.each([
    ['en', 'en-GB'],
    ['fr', 'fr-FR'],
    ['es', 'es-ES'],
    ['de', 'de-DE'],
    ['it', 'it-IT'],
    ['pt', 'pt-PT'],
  ])('reads back any number spelled in %s', async (language, locale) => {
    const { toCardinal } = await import(/* @vite-ignore */ `n2words/${locale}`);
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 9_999_999 }), (value) => {
        expect(values(toCardinal(value), language)).toEqual([value]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
