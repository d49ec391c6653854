import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Checkpoint } from './checkpoint.ts';
import { encoderModel } from './hub/known.ts';
import { resolveModel } from './hub/resolve.ts';
import { cosine, SentenceEncoder } from './sentence-encoder.ts';

const { texts, vectors } = JSON.parse(
  readFileSync(new URL('../../test/fixtures/minilm.json', import.meta.url), 'utf8'),
);

test.each([
  ['fp32', 0.99999],
  ['int8', 0.95],
])('MiniLM in %s gives the vectors of sentence-transformers', async (precision, least) => {
  const encoder = await SentenceEncoder.load(new Checkpoint(await resolveModel(encoderModel)), { precision });
  for (const [at, vector] of (await encoder.embed(texts)).entries()) {
    expect(cosine(vector, vectors[at])).toBeGreaterThan(least);
  }
  await encoder.release();
});
