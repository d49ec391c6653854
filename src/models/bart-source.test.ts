import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectClose, finiteDifferences, tiny, tinyPath } from '../../test/tiny.ts';
import { loadAdapter, loraNames } from './adapter.ts';
import { loadObjective } from './objective.ts';
import { Seq2Seq } from './seq2seq.ts';

const { checkpoint } = tiny('bart');
const { chunks, relevance, labels, cases } = JSON.parse(readFileSync(tinyPath('joint.json'), 'utf8'));
const model = await Seq2Seq.load(checkpoint, { precision: 'fp32', threads: 1 });
const base = await loadObjective(checkpoint, { precision: 'fp32', threads: 1 });

const example = (beta, count = chunks.length) => {
  const tokens = chunks.slice(0, count).flat();
  const lengths = chunks.slice(0, count).map(({ length }) => length);
  return {
    source: model.embed(tokens),
    joint: { chunks: lengths, relevance: Float32Array.from(relevance.slice(0, tokens.length)), beta },
    target: labels,
  };
};

test.each(cases)('at beta $beta, the loss and beam search equal those of torch', async (expected) => {
  const { loss, tokens } = await base.run([example(expected.beta)]);
  expect(loss / tokens).toBeCloseTo(expected.loss, 4);
  // Beside a shorter source, so that padding is tested too.
  const written = await model.generate([example(expected.beta, 1), example(expected.beta)], expected.options);
  expect(written[1]).toEqual(expected.output);
});

test('at beta 0 relevance has no effect, which is SegEnc, and with one chunk it is plain BART', async () => {
  const loss = async (one) => (await base.run([one])).loss;
  const reversed = example(0);
  reversed.joint.relevance.reverse();
  expect(await loss(reversed)).toBe(await loss(example(0)));
  expect(await loss(example(0, 1))).toBe(await loss({ source: model.embed(chunks[0]), target: labels }));
});

test('gradients equal finite differences, in a batch of sources with unequal chunks', async () => {
  const adapter = loadAdapter(tinyPath('bart', 'adapter'));
  const objective = await loadObjective(checkpoint, { precision: 'fp32', threads: 1, unmerged: adapter });
  const batch = [example(0.6, 2), example(0.6)];
  const { loss, gradients } = await objective.run(batch);
  expect(loss).toBeCloseTo((await objective.run([batch[0]])).loss + (await objective.run([batch[1]])).loss, 3);
  for (const module of ['encoder.layers.0.fc1', 'decoder.layers.0.encoder_attn.k_proj']) {
    const [, name] = loraNames(`model.${module}`);
    const measure = async () => (await objective.run(batch)).loss;
    const slopes = await finiteDifferences(adapter.values.get(name).data, measure, 6);
    expectClose(gradients[name].data.subarray(0, 6), slopes, 0.02);
  }
});
