import { writeFileSync } from 'node:fs';
import { reconstruction, retraceBatches } from '../../src/condense/retrace.ts';
import { type MeetingTokens, tokenizeMeeting, type Window, windowsOf } from '../../src/condense/windows.ts';
import { packageFile } from '../../src/core/paths.ts';
import { isReal, loadPassages } from '../../src/eval/passages.ts';
import { minutesSettings } from '../../src/minutes/options.ts';
import { bartConfig } from '../../src/models/bart.ts';
import { Checkpoint } from '../../src/models/checkpoint.ts';
import { paperModel, reconstructorModel } from '../../src/models/hub/known.ts';
import { resolveModel } from '../../src/models/hub/resolve.ts';
import { Tokenizer } from '../../src/models/tokenizer.ts';
import { bartModules } from '../../src/train/bart.ts';
import { summarizer } from '../../src/train/summarizer.ts';
import { cleanSentences } from '../../src/transcript/clean.ts';
import { readTranscript } from '../../src/transcript/read.ts';
import { countWords } from '../../src/transcript/words.ts';

const WORDS_AN_HOUR = 9000;

type Model = { name: string; directory: string };
type Pair = { source: number[]; target: number[] };

/** What every contender is given: one file, with the same tokens for all. */
export type Inputs = {
  threads: number;
  bart: Model & { source: number[]; written: number; beams: number };
  lora: Model & Pair & { modules: string[]; rank: number };
  retrace: Model & { ids: MeetingTokens['ids']; windows: Window[]; batches: Pair[][] };
  writer: Model & { prompts: number[][]; written: number };
  /** `written` is the length of our minutes, so it is known once they have been timed. */
  minutes: { path: string; prompts: number[][]; written: number };
};

export type Sizes = { threads: number; passages: number; writer: string };

/** Real speech that the repository holds, from several calls, joined until it is as long as a meeting of `hours`. */
export async function writeMeeting(path: string, hours: number): Promise<void> {
  const sets = await Promise.all(
    ['val', 'train'].map((set) => loadPassages(packageFile('training', 'passages', `${set}.jsonl`))),
  );
  const passages = sets.flatMap((set) => set.filter(isReal).sort((a, b) => a.source.localeCompare(b.source)));
  const turns: string[] = [];
  let words = 0;
  for (const { speaker, text } of passages.flatMap(({ lines }) => lines)) {
    if (words >= hours * WORDS_AN_HOUR) break;
    turns.push(`${speaker ?? 'Speaker'}: ${text}\n`);
    words += countWords(text);
  }
  if (words < hours * WORDS_AN_HOUR) throw new Error(`The passages hold less than ${hours} hours of speech.`);
  writeFileSync(path, turns.join(''));
}

export async function inputsFor(path: string, { threads, passages, writer }: Sizes): Promise<Inputs> {
  const [large, base, llama] = [await open(paperModel), await open(reconstructorModel), await open(writer)];
  const { utterances } = (await readTranscript(path)).transcript;
  const text = utterances.map(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text)).join('\n');
  const [forBart, forWriter] = [large.tokenizer.encode(text), llama.tokenizer.encode(text)];
  const config = bartConfig(base.checkpoint);
  const framed = (length: number, start = 0): number[] => [
    config.bos_token_id,
    ...stretch(forBart, start, length - 2),
    config.eos_token_id,
  ];

  const meeting = tokenizeMeeting(cleanSentences(utterances), base.tokenizer);
  const { window, views } = minutesSettings({});
  const windows = windowsOf(meeting, window, views);
  const batches = retraceBatches(windows).map((batch) => batch.map((one) => reconstruction(config, meeting.ids, one)));
  const prompts = Array.from({ length: passages }, (_, at) => stretch(forWriter, at * 512, 512));
  const modules = bartModules(large.checkpoint, 1 / 4);
  return {
    threads,
    bart: { ...large.model, source: framed(1024), written: 128, beams: 4 },
    lora: { ...large.model, source: framed(512), target: framed(96, 512), modules, rank: summarizer.defaults.rank },
    retrace: { ...base.model, ids: meeting.ids, windows, batches },
    writer: { ...llama.model, prompts, written: 96 },
    minutes: { path, prompts: [forWriter], written: 0 },
  };
}

export async function open(name: string): Promise<{ model: Model; checkpoint: Checkpoint; tokenizer: Tokenizer }> {
  const checkpoint = new Checkpoint(await resolveModel(name));
  return { model: { name, directory: checkpoint.files.directory }, checkpoint, tokenizer: new Tokenizer(checkpoint) };
}

/** It starts over at the end of the meeting. */
const stretch = (tokens: number[], start: number, length: number): number[] =>
  Array.from({ length }, (_, at) => tokens[(start + at) % tokens.length]!);
