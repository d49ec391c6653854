import { describe, expect, test } from 'vitest';
import { expectClose, tiny } from '../../test/tiny.ts';
import { runScripts } from '../decode/scripts.ts';
import { LanguageModel } from './language-model.ts';
import { Tokenizer } from './tokenizer.ts';

describe.each(['llama', 'smollm3'])('%s', async (name) => {
  const { checkpoint, reference } = tiny(name);
  const model = await LanguageModel.load(checkpoint, { precision: 'fp32' });
  const end = new Tokenizer(checkpoint).controls.get('<|im_end|>');
  const { cases, maxNewTokens } = reference.greedy;

  function* greedy(first) {
    const written = [];
    for (let logits = first; ; logits = yield written.slice(-1)) {
      written.push(logits.indexOf(Math.max(...logits)));
      if (written.at(-1) === end || written.length === maxNewTokens) return written;
    }
  }

  test.each([
    [1, 0],
    [3, 0],
    [2, 3],
  ])('greedy search equals transformers in batches of %i, behind a shared prefix of %i', async (room, shared) => {
    const prefix = shared ? await model.readPrefix(cases[0].inputIds.slice(0, shared)) : undefined;
    const jobs = cases.map(({ inputIds }) => ({ prompt: () => [inputIds.slice(shared)], script: greedy }));
    expect(await runScripts(model.batch(room, prefix), jobs)).toEqual(cases.map(({ outputIds }) => outputIds));
  });

  test('a long text gives the same logits as prefix, embeddings or imposed tokens', async () => {
    const tokens = Array.from({ length: 450 }, (_, at) => 5 + ((at * at) % 300));
    const whole = await model.batch(1).add([tokens]);
    const batch = model.batch(1, await model.readPrefix(tokens.slice(0, 201)));
    await batch.add([model.embed(tokens.slice(201, 300)), tokens.slice(300, 440)]);
    expectClose((await batch.step([tokens.slice(440)]))[0], whole, 1e-3);
  });
});
