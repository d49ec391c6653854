// Times one work with minuta's engine, loading left out, and prints a `Timing`.
// Usage: tsx bench/speed/ours.ts WORK INPUTS [--profile]
import { readFileSync } from 'node:fs';
import { Reconstructor } from '../../src/condense/reconstructor.ts';
import { argmax } from '../../src/decode/pen.ts';
import { type Prediction, runScripts, type Script } from '../../src/decode/scripts.ts';
import { LanguageModel } from '../../src/models/language-model.ts';
import { loadObjective } from '../../src/models/objective.ts';
import { Seq2Seq } from '../../src/models/seq2seq.ts';
import { teacherFor } from '../../src/models/teacher.ts';
import { adamW } from '../../src/train/optimizer.ts';
import { zerosLike } from '../../src/train/state.ts';
import { initialLora } from '../../src/train/train.ts';
import { type Inputs, open } from './inputs.ts';
import type { Timing } from './measure.ts';
import { profileOperators } from './profile.ts';

const [work, file = '', flag] = process.argv.slice(2);
const inputs: Inputs = JSON.parse(readFileSync(file, 'utf8'));
const compute = { precision: 'int8', threads: inputs.threads } as const;
const profile = flag === '--profile' ? await profileOperators() : undefined;

async function secondsFor(run: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await run();
  return (performance.now() - began) / 1000;
}

const WORKS: Record<string, () => Promise<Timing>> = {
  async bart() {
    const { name, source, written, beams } = inputs.bart;
    const model = await Seq2Seq.load((await open(name)).checkpoint, compute);
    const limits = { minLength: written + 1, maxLength: written + 1, lengthPenalty: 2, noRepeatNgram: 3 };
    const options = { ...limits, beams, earlyStopping: true };
    return { seconds: await secondsFor(() => model.generate([{ source: model.embed(source) }], options)) };
  },

  async writer() {
    const { name, prompts, written } = inputs.writer;
    const model = await LanguageModel.load((await open(name)).checkpoint, compute);
    let allRead = Infinity;
    function* greedy(first: Prediction): Script<void> {
      allRead = performance.now();
      for (let [next, count] = [first, 1]; count < written; count++) next = yield [argmax(next.logits)];
    }
    const jobs = prompts.map((tokens) => ({ prompt: () => [tokens], script: greedy }));
    const seconds = await secondsFor(() => runScripts(model.batch(prompts.length), jobs));
    return { seconds, writingSeconds: (performance.now() - allRead) / 1000 };
  },

  async retrace() {
    const { retracer } = await Reconstructor.load(compute);
    return { seconds: await secondsFor(() => retracer.retrace(inputs.retrace, inputs.retrace.windows)) };
  },

  async lora() {
    const { name, source, target, modules, rank } = inputs.lora;
    const { checkpoint } = await open(name);
    const lora = initialLora(checkpoint, modules, rank, 1);
    const objective = await loadObjective(checkpoint, { ...compute, unmerged: lora });
    const moments = { first: zerosLike(lora.values), second: zerosLike(lora.values) };
    const example = { source: teacherFor(checkpoint).embed(source), target };
    const step = async (count: number): Promise<void> => {
      const { gradients } = await objective.run([example]);
      adamW(lora.values, new Map(Object.entries(gradients)), moments, count, { learningRate: 1e-4, weightDecay: 0.01 });
    };
    // Training takes hundreds of steps, and the first one also claims their memory.
    await step(1);
    return { seconds: await secondsFor(() => step(2)) };
  },
};

const timing = await WORKS[work!]!();
console.log(JSON.stringify({ ...timing, operators: await profile?.() }));
