import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { InputError, ModelError } from '../core/errors.ts';
import { seededRandom } from '../core/random.ts';
import { beamSearch } from './beam.ts';

const reference = JSON.parse(readFileSync(new URL('../../test/fixtures/tiny/beam.json', import.meta.url), 'utf8'));
const plain = {
  beams: 2,
  startToken: 1,
  endToken: 2,
  minLength: 0,
  maxLength: 8,
  lengthPenalty: 1,
  noRepeatNgram: 0,
  earlyStopping: false,
};

const nextState = (table, state, token) => (state * 31 + token) % table.length;

function logSoftmax(logits) {
  const total = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
  return logits.map((logit) => logit - total);
}

/** Keeps a state for each row, as a key-value cache does, so a wrong parent gives wrong logits. */
function tableStep(table, inputs, beams) {
  let states = Array.from({ length: inputs * beams }, (_, row) => Math.floor(row / beams));
  return async (tokens, parents) => {
    states = tokens.map((token, row) => nextState(table, states[parents[row]], token));
    return Float32Array.from(states.flatMap((state) => logSoftmax(table[state])));
  };
}

function everySequence(table, input, options) {
  const { startToken, endToken, minLength, maxLength, lengthPenalty } = options;
  const extend = (sequence, before, score) => {
    const state = nextState(table, before, sequence.at(-1));
    const ended = (total) => ({ sequence: [...sequence, endToken], score: total / sequence.length ** lengthPenalty });
    if (sequence.length === maxLength - 1) return [ended(score)];
    const sum = table[state].reduce((total, logit) => total + Math.exp(logit), 0);
    return table[state].flatMap((logit, token) => {
      const total = score + logit - Math.log(sum);
      if (token !== endToken) return extend([...sequence, token], state, total);
      return sequence.length < minLength ? [] : [ended(total)];
    });
  };
  return extend([startToken], input, 0).sort((a, b) => b.score - a.score);
}

test('gives the sequences that transformers gives, under 100 settings', async () => {
  expect(reference.cases).toHaveLength(100);
  for (const { options, outputs } of reference.cases) {
    const step = tableStep(reference.table, outputs.length, options.beams);
    expect(await beamSearch(step, outputs.length, options), JSON.stringify(options)).toEqual(outputs);
  }
});

test('with a beam for every sequence, finds the best of them all', async () => {
  const settings = fc.record({
    minLength: fc.nat(5),
    maxLength: fc.integer({ min: 2, max: 5 }),
    lengthPenalty: fc.constantFrom(0, 0.5, 1, 2),
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(), settings, async (seed, setting) => {
      const random = seededRandom(seed);
      const table = Array.from({ length: 997 }, () => Array.from({ length: 4 }, () => 4 * random()));
      const options = { ...plain, ...setting, beams: 64 };
      const best = [0, 1].map((input) => everySequence(table, input, options)[0].sequence);
      expect(await beamSearch(tableStep(table, 2, 64), 2, options)).toEqual(best);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('every step has all the rows, each continuing a row of its own input', async () => {
  const model = tableStep(reference.table, 3, 2);
  const calls = [];
  const step = (tokens, parents) => {
    calls.push({ tokens, parents });
    return model(tokens, parents);
  };
  await beamSearch(step, 3, { ...plain, maxLength: 30, earlyStopping: true, forcedFirstToken: 0 });
  expect(calls[0]).toEqual({ tokens: [1, 1, 1, 1, 1, 1], parents: [0, 1, 2, 3, 4, 5] });
  for (const { parents } of calls) expect(parents.map((row) => Math.floor(row / 2))).toEqual([0, 0, 1, 1, 2, 2]);
});

test('takes no more steps once every input is settled', async () => {
  const step = vi.fn(async () => Float32Array.of(0, 1, 9, 0, 1, 9));
  expect(await beamSearch(step, 1, { ...plain, earlyStopping: true })).toEqual([[1, 2]]);
  expect(step).toHaveBeenCalledTimes(2);
});

test('stops before the next step when aborted', async () => {
  const controller = new AbortController();
  let steps = 0;
  const step = async () => {
    steps++;
    controller.abort(new Error('Stopped'));
    return new Float32Array(6);
  };
  await expect(beamSearch(step, 1, { ...plain, signal: controller.signal })).rejects.toThrow('Stopped');
  expect(steps).toBe(1);
});

test('reports a model that gives no scores, and options that allow no search', async () => {
  const step = async () => new Float32Array(6).fill(Number.NaN);
  await expect(beamSearch(step, 1, plain)).rejects.toThrow(ModelError);
  await expect(beamSearch(step, 1, { ...plain, beams: 0 })).rejects.toThrow(InputError);
  await expect(beamSearch(step, 1, { ...plain, maxLength: 1 })).rejects.toThrow(InputError);
});
