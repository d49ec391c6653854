import { expect, test } from 'vitest';
import { expectClose, finiteDifferences, tiny } from '../../test/tiny.ts';
import { initialLora } from '../train/train.ts';
import { loraNames } from './adapter.ts';
import { debertaEmbedder } from './deberta.ts';
import { loadObjective } from './objective.ts';

const { checkpoint } = tiny('deberta');
const example = {
  source: debertaEmbedder(checkpoint)([1, 9, 14, 7, 22, 5, 11, 2]),
  spans: [
    { start: 1, end: 4 },
    { start: 4, end: 7 },
  ],
  target: [0, 2],
};
const module = 'deberta.encoder.layer.0.intermediate.dense';
const lora = initialLora(checkpoint, [module], 2, 1);
const objective = await loadObjective(checkpoint, { precision: 'fp32', threads: 1, unmerged: lora });

test('the gradient through attention by distance equals finite differences', async () => {
  const [, name] = loraNames(module);
  const { gradients } = await objective.run([example]);
  const loss = async () => (await objective.run([example])).loss;
  expectClose(gradients[name].data.slice(0, 24), await finiteDifferences(lora.values.get(name).data, loss, 24), 0.01);
});

test('a batch is refused, since the graph takes one sequence', async () => {
  await expect(objective.run([example, example])).rejects.toThrow('--accumulate');
});
