import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectClose, tinyPath } from '../../test/tiny.ts';
import { adamW, clipNorm, schedule } from './optimizer.ts';

test('AdamW with clipping takes the steps that torch takes', () => {
  const { options, initial, steps } = JSON.parse(readFileSync(tinyPath('adamw.json'), 'utf8'));
  const arrays = (values) => new Map([['w', { data: Float32Array.from(values) }]]);
  const [parameters, first, second] = [arrays(initial), arrays(initial.map(() => 0)), arrays(initial.map(() => 0))];
  for (const [at, { gradient, norm, weights }] of steps.entries()) {
    const gradients = arrays(gradient);
    expect(clipNorm(gradients, options.maxNorm)).toBeCloseTo(norm, 5);
    adamW(parameters, gradients, { first, second }, at + 1, options);
    expectClose(parameters.get('w').data, weights, 1e-5);
  }
});

test('the learning rate rises during warm-up, then falls without wasting a step on zero', () => {
  expect([1, 2, 3, 4, 5, 6].map((step) => schedule(step, 2, 6))).toEqual([0.5, 1, 1, 0.75, 0.5, 0.25]);
});
