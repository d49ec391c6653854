import { describe, expect, test, vi } from 'vitest';
import { expectClose, finiteDifferences, tiny, tinyPath } from '../../test/tiny.ts';
import { runScripts } from '../decode/scripts.ts';
import { loadAdapter } from './adapter.ts';
import { LanguageModel } from './language-model.ts';
import { loadObjective } from './objective.ts';
import { Tokenizer } from './tokenizer.ts';

describe.each(['llama', 'smollm3'])('%s', async (name) => {
  const { checkpoint, reference } = tiny(name);
  const model = await LanguageModel.load(checkpoint, { precision: 'fp32' });
  const end = new Tokenizer(checkpoint).controls.get('<|im_end|>');
  const { cases, maxNewTokens } = reference.greedy;

  function* greedy(first) {
    const written = [];
    for (let { logits } = first; ; { logits } = yield written.slice(-1)) {
      written.push(logits.indexOf(Math.max(...logits)));
      if (written.at(-1) === end || written.length === maxNewTokens) return written;
    }
  }

  test('a bias of minus infinity hides a token of the prompt, from one job and not from the next', async () => {
    const [first, second, third] = cases[0].inputIds;
    const next = (prompt, bias) => ({
      prompt,
      bias,
      *script() {
        return Float32Array.from((yield [third]).logits);
      },
    });
    const [ours, theirs] = [() => [[first, second]], () => [[first, third]]];
    const hidden = [0, -1e9];
    const jobs = [next(ours, hidden), next(ours), next(theirs, hidden), next(() => [[first, second]])];
    const [biased, plain, otherBiased, fresh] = await runScripts(model.batch(3), jobs);
    expectClose(biased, otherBiased);
    expectClose(plain, fresh);
    expect(biased).not.toEqual(plain);
  });

  test("jobs that share a prompt read it once, and do not see each other's requests", async () => {
    const prompt = vi.fn(() => [[5, 6, 7]]);
    const requests = [[8, 9, 10], [11], []];
    const shared = await runScripts(
      model.batch(2),
      requests.map((request) => ({ prompt, request, script: greedy })),
    );
    const apart = requests.map((request) => ({ prompt: () => [[5, 6, 7, ...request]], script: greedy }));
    expect(shared).toEqual(await runScripts(model.batch(1), apart));
    expect(prompt).toHaveBeenCalledOnce();
  });

  test.each([
    [1, 0],
    [3, 0],
    [2, 3],
  ])('greedy search equals transformers in batches of %i, behind a shared prefix of %i', async (room, shared) => {
    const prefix = shared ? await model.readPrefix(cases[0].inputIds.slice(0, shared)) : undefined;
    const jobs = cases.map(({ inputIds }) => ({ prompt: () => [inputIds.slice(shared)], script: greedy }));
    expect(await runScripts(model.batch(room, prefix), jobs)).toEqual(cases.map(({ outputIds }) => outputIds));
  });

  test('an activated adapter leaves the prompt to the base model, and is trained as it is run', async () => {
    const adapter = { ...loadAdapter(tinyPath(name, 'adapter')), invocation: [7, 8] };
    const adapted = await LanguageModel.load(checkpoint, { precision: 'fp32', adapter });
    const [prefix, prompt, target] = [
      [1, 20, 21],
      [30, 31, 32, 33],
      [40, 41, 42],
    ];
    const lossOf = async (batch, isAdapted) => {
      await batch.add({ prompt: () => [prompt], adapted: isAdapted });
      let loss = 0;
      for (const [at, token] of target.entries()) {
        const [{ logits }] = await batch.step([at === 0 ? adapter.invocation : [target[at - 1]]]);
        loss += Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0)) - logits[token];
      }
      return loss;
    };
    const read = await adapted.readPrefix(prefix);
    const base = await lossOf(model.batch(1, await model.readPrefix(prefix)));
    expect(await lossOf(adapted.batch(1, read))).toBeCloseTo(base, 4);
    const run = await lossOf(adapted.batch(1, read), true);
    expect(Math.abs(run - base)).toBeGreaterThan(0.01);

    const job = (isAdapted, steps) => ({
      prompt: () => [prompt],
      adapted: isAdapted,
      *script() {
        for (let step = 1; step < steps; step++) yield [7, 8];
        return Float32Array.from((yield [9]).logits);
      },
    });
    const jobs = [job(true, 1), job(false, 3), job(true, 3), job(false, 2)];
    const alone = await runScripts(adapted.batch(1, read), jobs);
    for (const [at, logits] of (await runScripts(adapted.batch(3, read), jobs)).entries())
      expectClose(logits, alone[at]);

    const objective = await loadObjective(checkpoint, { precision: 'fp32', unmerged: adapter }, prefix);
    const examples = [{ source: model.embed(prompt), target }];
    const { loss, gradients } = await objective.run(examples);
    expect(loss).toBeCloseTo(run, 3);
    for (const [key, { data }] of [...adapter.values].slice(0, 6)) {
      const slopes = await finiteDifferences(data, async () => (await objective.run(examples)).loss, 5);
      expectClose(gradients[key].data.slice(0, 5), slopes, 0.03);
    }
  });

  test('reading through the fp16 cache gives nearly the logits of reading at once', async () => {
    const quantized = await LanguageModel.load(checkpoint, { precision: 'int8' });
    const atOnce = await quantized.batch(1).add({ prompt: () => [[5, 6, 7, 8, 9, 10, 11, 12]] });
    const batch = quantized.batch(1, await quantized.readPrefix([5, 6, 7]));
    await batch.add({ prompt: () => [[8, 9, 10, 11]] });
    expectClose((await batch.step([[12]]))[0].logits, atOnce.logits, 0.15);
  });

  test('a long text gives the same logits and state as prefix, embeddings or imposed tokens', async () => {
    const tokens = Array.from({ length: 450 }, (_, at) => 5 + ((at * at) % 300));
    const whole = await model.batch(1).add({ prompt: () => [tokens] });
    const batch = model.batch(1, await model.readPrefix(tokens.slice(0, 201)));
    await batch.add({ prompt: () => [model.embed(tokens.slice(201, 300)), tokens.slice(300, 440)] });
    const [last] = await batch.step([tokens.slice(440)]);
    expectClose(last.logits, whole.logits, 1e-3);
    expectClose(last.state, whole.state, 1e-3);
  });
});
