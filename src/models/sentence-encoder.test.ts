import { describe, expect, test } from 'vitest';
import { expectClose, tiny } from '../../test/tiny.ts';
import { cosine, SentenceEncoder } from './sentence-encoder.ts';

describe.each(['bert', 'roberta'])('%s', (name) => {
  const { checkpoint, reference } = tiny(name);

  test('equals sentence-transformers, for empty, foreign and overlong texts too, in a batch or alone', async () => {
    const encoder = await SentenceEncoder.load(checkpoint, { precision: 'fp32', threads: 1 });
    const together = await encoder.embed([...reference.texts, reference.texts[0]]);
    for (const [at, text] of reference.texts.entries()) {
      expectClose(together[at], reference.vectors[at]);
      expectClose((await encoder.embed([text]))[0], reference.vectors[at]);
    }
    expect(together.at(-1)).toEqual(together[0]);
    expect(await encoder.embed([])).toEqual([]);
    await expect(encoder.embed(['Yes.'], { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });

  test('stays close in int8', async () => {
    const encoder = await SentenceEncoder.load(checkpoint, { precision: 'int8', threads: 1 });
    for (const [at, vector] of (await encoder.embed(reference.texts)).entries()) {
      expect(cosine(vector, reference.vectors[at])).toBeGreaterThan(0.99);
    }
  });
});
