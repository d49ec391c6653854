// Usage: node time-llama.js INSTALLATION MODEL writer|minutes INPUTS
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [home, modelPath, work, file] = process.argv.slice(2);
const { getLlama } = await import(pathToFileURL(join(home, 'node_modules/node-llama-cpp/dist/index.js')).href);
const {
  threads,
  [work]: { prompts, written },
} = JSON.parse(readFileSync(file, 'utf8'));

const llama = await getLlama({ gpu: false, build: 'never', maxThreads: threads });
const model = await llama.loadModel({ modelPath });
const context = await model.createContext({
  sequences: prompts.length,
  contextSize: prompts[0].length + written + 1,
  batchSize: 512,
  threads,
});

const began = performance.now();
const sequences = prompts.map(() => context.getSequence());
// Every prompt is read first, so that all the sequences then write in one batch.
for (const [at, sequence] of sequences.entries())
  await sequence.evaluateWithoutGeneratingNewTokens(prompts[at].slice(0, -1));
const allRead = performance.now();
const writers = sequences.map((sequence, at) =>
  sequence.evaluate(prompts[at].slice(-1), { temperature: 0, yieldEogToken: true }),
);
// Each step asks for the sequences in their order. Left to run freely they come in any order, and then write more
// slowly, and from each other's logits.
const steps = [];
while (steps.length < written) steps.push(await Promise.all(writers.map((writer) => writer.next())));
const ended = performance.now();
if (steps.flat().some(({ done }) => done)) throw new Error('A sequence stopped early.');
await Promise.all(writers.map((writer) => writer.return()));
// The sample shows whether the converted model still writes sense.
const sample = model.detokenize(steps.map(([{ value }]) => value));
console.log(JSON.stringify({ seconds: (ended - began) / 1000, writingSeconds: (ended - allRead) / 1000, sample }));
await llama.dispose();
