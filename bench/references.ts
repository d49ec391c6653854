// Scores minutes against the references in a folder of bench/workplace or bench/calls.
// Usage: npx tsx bench/references.ts [--adapter DIR] [--spotter DIR] [--picker DIR] [--checker DIR] FOLDER [CORPORA]
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scoreMinutes } from '../src/eval/minutes.ts';
import type { LabelledItem, Passage } from '../src/eval/passages.ts';
import type { Body } from '../src/minutes/assemble.ts';
import { writeMinutes } from '../src/minutes/minutes.ts';
import { minutesSettings } from '../src/minutes/options.ts';
import { readTranscript } from '../src/transcript/read.ts';
import { benchArguments, rememberingModels } from './remembering.ts';

/** `firm` is false for what minutes may list or leave out. */
type Reference = Omit<LabelledItem, 'lines'> & { firm: boolean; quotes: string[] };

/** A quotation may run over the place where a long turn is cut, so its first words find it. */
const OPENING = 20;

const { adapters, positionals } = benchArguments();
const [folder = 'bench/workplace/val', transcripts = folder] = positionals;
const models = rememberingModels(adapters, 'runs/remembered.jsonl');
const [all, firm, bodies]: [Passage[], Passage[], Body[]] = [[], [], []];
for (const name of (await readdir(folder)).filter((file) => file.endsWith('.gold.json'))) {
  const gold: { transcript: string; items: Reference[] } = JSON.parse(await readFile(join(folder, name), 'utf8'));
  const { transcript } = await readTranscript(join(transcripts, gold.transcript));
  const lines = transcript.utterances;
  const linesOf = (quote: string): number[] =>
    lines.flatMap(({ text }, at) => (text.includes(quote.slice(0, OPENING)) ? at : []));
  const items = gold.items.map((reference) => ({ ...reference, lines: reference.quotes.flatMap(linesOf) }));
  const passage = { id: name, source: name, topic: '', lines, items, question: null };
  all.push(passage);
  firm.push({ ...passage, items: items.filter((item) => item.firm) });
  bodies.push(await writeMinutes(transcript, minutesSettings({}), models));
}
const recalls = Object.entries(scoreMinutes(firm, bodies)).filter(([measure]) => measure.endsWith('Recall'));
console.log(JSON.stringify({ ...scoreMinutes(all, bodies), ...Object.fromEntries(recalls) }));
