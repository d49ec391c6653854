// Writes each transcript's minutes to FOLDER/NAME.minutes.json, and asks no model the same thing twice.
// Usage: npx tsx bench/minutes.ts [--adapter DIR] [--spotter DIR] [--picker DIR] [--checker DIR] FOLDER TRANSCRIPT...
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { writeMinutes } from '../src/minutes/minutes.ts';
import { minutesSettings } from '../src/minutes/options.ts';
import { readTranscript } from '../src/transcript/read.ts';
import { benchArguments, rememberingModels } from './remembering.ts';

const { adapters, positionals } = benchArguments();
const [folder = 'runs/minutes', ...files] = positionals;
const models = rememberingModels(adapters, 'runs/remembered.jsonl');
await mkdir(folder, { recursive: true });
for (const file of files) {
  const { transcript } = await readTranscript(file);
  const minutes = await writeMinutes(transcript, minutesSettings({}), models);
  await writeFile(join(folder, `${basename(file)}.minutes.json`), JSON.stringify(minutes));
  console.log(file);
}
