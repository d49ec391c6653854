import { describe, expect, test } from 'vitest';
import { expectClose, tiny, tinyPath } from '../../test/tiny.ts';
import { loadAdapter } from './adapter.ts';
import { buildSession } from './network.ts';
import { loadObjective } from './objective.ts';
import { readSafetensors } from './safetensors.ts';
import { teacherFor } from './teacher.ts';

describe.each(['bart', 'llama', 'smollm3'])('%s', (name) => {
  const { checkpoint, reference } = tiny(name);
  const teacher = teacherFor(checkpoint);
  const adapter = loadAdapter(tinyPath(name, 'adapter'));
  const { inputIds, labels } = reference;
  const example = labels
    ? { source: teacher.embed(inputIds), target: labels }
    : { source: teacher.embed(inputIds.slice(0, 1)), target: inputIds.slice(1) };
  const logits = async (options) => {
    const session = await buildSession(checkpoint, options, (net) => ({ logits: teacher.forward(net).logits }));
    return (await session.run(teacher.feeds([example]))).logits.data;
  };
  const predicting = (rows) => rows.slice(0, example.target.length);

  test('fp32 logits equal those of transformers', async () => {
    expectClose(await logits({ precision: 'fp32' }), predicting(reference.logits));
  });

  test('a merged adapter gives the logits of peft, beside the base in one cache', async () => {
    expectClose(await logits({ precision: 'fp32', adapter }), predicting(reference.adapter.logits));
    expectClose(await logits({ precision: 'fp32' }), predicting(reference.logits));
  });

  test('the loss and LoRA gradients equal those of peft', async () => {
    const objective = await loadObjective(checkpoint, { precision: 'fp32', unmerged: adapter });
    const { loss, tokens, gradients } = await objective.run([example]);
    expect(loss / tokens).toBeCloseTo(reference.adapter.loss, 4);
    const expected = readSafetensors(tinyPath(name, 'gradients.safetensors')).values;
    expect(Object.keys(gradients).sort()).toEqual([...expected.keys()].sort());
    for (const [key, { data }] of expected)
      expectClose(
        gradients[key].data.map((sum) => sum / tokens),
        data,
        1e-3,
      );
  });

  test('padding changes neither the loss nor the gradients', async () => {
    const objective = await loadObjective(checkpoint, { precision: 'fp32', unmerged: adapter });
    const short = { source: teacher.embed(inputIds.slice(0, 3)), target: example.target.slice(0, 4) };
    const [a, b, both] = [
      await objective.run([example]),
      await objective.run([short]),
      await objective.run([short, example]),
    ];
    expect(both.loss).toBeCloseTo(a.loss + b.loss, 3);
    for (const [key, { data }] of Object.entries(both.gradients)) {
      expectClose(
        data,
        a.gradients[key].data.map((value, at) => value + b.gradients[key].data[at]),
        1e-3,
      );
    }
  });

  test('gradients through int8 weights point the way that those of peft do', async () => {
    const { gradients } = await (await loadObjective(checkpoint, { precision: 'int8', unmerged: adapter })).run([
      example,
    ]);
    const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
    for (const [key, { data: exact }] of readSafetensors(tinyPath(name, 'gradients.safetensors')).values) {
      const { data } = gradients[key];
      expect(dot(data, exact) / Math.sqrt(dot(data, data) * dot(exact, exact))).toBeGreaterThan(0.9);
    }
  });

  test('int8 stays near fp32', async () => {
    const { loss, tokens } = await (await loadObjective(checkpoint, { precision: 'int8', adapter })).run([example]);
    expect(Math.abs(loss / tokens / reference.adapter.loss - 1)).toBeLessThan(0.02);
  });
});
