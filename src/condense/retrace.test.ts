import { test } from 'vitest';
import { expectClose, finiteDifferences, tiny, tinyPath } from '../../test/tiny.ts';
import { loadAdapter } from '../models/adapter.ts';
import { buildSession } from '../models/network.ts';
import { bartTeacher } from '../models/teacher.ts';
import { Retracer } from './retrace.ts';

const { checkpoint, reference } = tiny('bart');
const ids = reference.inputIds.slice(1, -1);
const window = { view: 0, start: 0, end: ids.length, response: reference.labels.slice(1, -1) };
const retracer = await Retracer.load(checkpoint, { precision: 'fp32' });

test('scores equal those of torch, with and without an adapter, whatever else is in the batch', async () => {
  const other = { view: 0, start: 2, end: 6, response: [...window.response, 9, 9, 9] };
  expectClose((await retracer.retrace({ ids }, [other, window]))[1], reference.retrace.scores.slice(1, -1), 1e-3);
  const adapted = await Retracer.load(checkpoint, {
    precision: 'fp32',
    adapter: loadAdapter(tinyPath('bart', 'adapter')),
  });
  expectClose((await adapted.retrace({ ids }, [window]))[0], reference.adapter.retrace.scores.slice(1, -1), 1e-3);
});

test('attention, gradient and token loss equal those of torch', async () => {
  const other = { view: 0, start: 2, end: 6, response: [9, 9] };
  const [, trace] = await retracer.trace({ ids }, [other, window]);
  const overResponse = (rows) => ids.map((_, at) => rows.reduce((total, row) => total + row[at + 1], 0) / rows.length);
  expectClose(trace.attention, overResponse(reference.retrace.attention), 1e-3);
  expectClose(trace.gradient, overResponse(reference.retrace.gradient), 1e-3);
  const losses = reference.logits.map(
    (row, at) => Math.log(row.reduce((total, logit) => total + Math.exp(logit), 0)) - row[reference.labels[at]],
  );
  expectClose(trace.loss, losses.slice(1, -1), 1e-3);
});

test('scores equal attention times the finite difference of the largest logits', async () => {
  const teacher = bartTeacher(checkpoint);
  const session = await buildSession(checkpoint, { precision: 'fp32' }, (net) => {
    const { logits, crossAttention } = teacher.forward(net);
    // Splices a nudge in after the softmax, by giving that node's result another name.
    net.graph.input('nudge');
    const softmax = net.graph.nodes.find(({ outputs }) => outputs[0] === crossAttention.name);
    softmax.outputs = ['unnudged'];
    net.graph.nodes.push({
      type: 'Add',
      inputs: ['unnudged', 'nudge'],
      outputs: [crossAttention.name],
      attributes: {},
    });
    return { logits, crossAttention };
  });
  const [positions, tokens] = [reference.labels.length, reference.inputIds.length];
  const nudge = { data: new Float32Array(positions * tokens), dims: [positions, tokens] };
  const feeds = { ...teacher.feeds([{ source: teacher.embed(reference.inputIds), target: reference.labels }]), nudge };
  const { data: attention, dims } = (await session.run(feeds)).crossAttention;
  const heads = dims[1];
  const objective = async () => {
    const { data, dims } = (await session.run(feeds)).logits;
    return reference.retrace.predictedIds.reduce((total, token, at) => total + data[at * dims[1] + token], 0);
  };
  const slopes = await finiteDifferences(nudge.data, objective);
  const expected = new Array(tokens).fill(0);
  for (const [at, weight] of attention.entries())
    expected[at % tokens] += (weight * slopes[at % slopes.length]) / heads ** 2 / positions;
  expectClose((await retracer.retrace({ ids }, [window]))[0], expected.slice(1, -1), 0.01);
});
