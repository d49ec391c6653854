import { expect, test } from 'vitest';
import { ModelError } from '../core/errors.ts';
import { seededRandom } from '../core/random.ts';
import { sampleSequences } from './sample.ts';

const END = 0;
const options = { startToken: END, endToken: END, minLength: 0, maxLength: 12, noRepeatNgram: 0, temperature: 1 };
const always = (chances) => async (tokens) => Float32Array.from(tokens.flatMap(() => chances.map(Math.log)));
const sample = (step, more) => sampleSequences(step, { ...options, random: seededRandom(1), ...more });

test.each([
  [1, 0.75],
  [0.5, 0.9],
])('at temperature %d, a token of chance 0.75 against 0.25 is drawn with chance %d', async (temperature, chance) => {
  const drawn = await sample(always([0, 0.25, 0.75]), { beams: 4000, maxLength: 3, temperature });
  expect(drawn.filter((sequence) => sequence[1] === 2).length / drawn.length).toBeCloseTo(chance, 1.5);
});

test('each row goes on from its own tokens, within the limits, and ends once', async () => {
  const step = async (tokens, parents) => {
    expect(parents).toEqual([...tokens.keys()]);
    const chances = (token) => [0.3, token === 1 ? 0 : 0.4, 0.2, 0.1];
    return Float32Array.from(tokens.flatMap((token) => chances(token).map(Math.log)));
  };
  const drawn = await sample(step, { beams: 200, minLength: 4, maxLength: 8 });
  expect(new Set(drawn.map(({ length }) => length))).toEqual(new Set([5, 6, 7, 8]));
  for (const sequence of drawn) expect(sequence.join('')).toMatch(/^0(?!.*11)[123]+0$/);
});

test('reports a model that gives no scores', async () => {
  await expect(sample(always([Number.NaN, Number.NaN]), { beams: 2 })).rejects.toThrow(ModelError);
});
