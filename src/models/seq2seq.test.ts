import { expect, test } from 'vitest';
import { tiny } from '../../test/tiny.ts';
import { Seq2Seq } from './seq2seq.ts';

const { checkpoint, reference } = tiny('bart');
const model = await Seq2Seq.load(checkpoint, { precision: 'fp32' });

test.each(reference.beam.cases)('beam search of a batch equals transformers: %j', async ({ options, outputs }) => {
  const sources = reference.beam.inputs.map((tokens) => ({ source: model.embed(tokens) }));
  expect(await model.generate(sources, options)).toEqual(outputs);
});
