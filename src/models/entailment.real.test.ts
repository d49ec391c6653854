import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Checkpoint } from './checkpoint.ts';
import { Entailment } from './entailment.ts';
import { checkerModel } from './hub/known.ts';
import { resolveModel } from './hub/resolve.ts';

test.each([
  ['fp32', 0.01],
  ['int8', 1.5],
])('the checker in %s is within %d of the log odds of transformers', async (precision, tolerance) => {
  const checker = await Entailment.load(new Checkpoint(await resolveModel(checkerModel)), { precision });
  for (const { premise, claim, odds } of JSON.parse(readFileSync('test/fixtures/entailment.json', 'utf8'))) {
    expect(Math.abs((await checker.follows(premise, claim)) - odds)).toBeLessThan(tolerance);
  }
  await checker.release();
});
