import { readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, tiny, tinyPath } from '../../test/tiny.ts';
import { loadAdapter } from './adapter.ts';
import { LanguageModel } from './language-model.ts';
import { PreparedWeights } from './prepare.ts';

const folder = temporaryFolder();
const { checkpoint } = tiny('llama', folder);
const adapter = loadAdapter(tinyPath('llama', 'adapter'));
const WEIGHT = 'model.layers.0.mlp.up_proj.weight';

test('another checkpoint, adapter or kind of CPU never shares a file', () => {
  const variants = [
    new PreparedWeights(checkpoint, 7),
    new PreparedWeights(checkpoint, 8),
    new PreparedWeights(checkpoint, 7, adapter),
    new PreparedWeights(checkpoint, 7, { ...adapter, fingerprint: 'retrained' }),
    new PreparedWeights(tiny('smollm3', folder).checkpoint, 7),
  ];
  expect(new Set(variants.map((prepared) => prepared.int8(WEIGHT).weight.file)).size).toBe(variants.length);
});

test('a second start writes nothing, and a file cut short is written again', async () => {
  const logits = async (onProgress) =>
    (await LanguageModel.load(checkpoint, { precision: 'int8', onProgress }))
      .batch(1)
      .add({ prompt: () => [[5, 6, 7]] });
  const first = await logits();
  const events = [];
  expect(await logits((event) => events.push(event))).toEqual(first);
  expect(events).toEqual([]);

  const damaged = join(folder, readdirSync(folder)[0]);
  truncateSync(damaged, statSync(damaged).size - 1);
  expect(await logits((event) => events.push(event))).toEqual(first);
  expect(events).toHaveLength(1);
});

test('an adapter for another model is refused', async () => {
  const other = loadAdapter(tinyPath('bart', 'adapter'));
  await expect(LanguageModel.load(checkpoint, { precision: 'int8', adapter: other })).rejects.toThrow(
    'was not made for',
  );
});
