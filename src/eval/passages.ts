import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Transcript, Utterance } from '../core/types.ts';
import { readLines } from './text-files.ts';

const lineIndexes = z.array(z.int().nonnegative());

export const itemsSchema = z.array(
  z.object({
    kind: z.enum(['note', 'decision', 'action', 'problem']),
    text: z.string(),
    lines: lineIndexes,
    owner: z.string().nullish(),
    due: z.string().nullish(),
  }),
);

const passageSchema = z
  .object({
    id: z.string(),
    source: z.string(),
    topic: z.string(),
    lines: z.array(z.object({ speaker: z.string().nullable(), text: z.string() })),
    items: itemsSchema,
    question: z.object({ question: z.string(), answer: z.string(), lines: lineIndexes }).nullable(),
  })
  .refine(
    ({ lines, items }) => items.every((item) => item.lines.every((index) => index < lines.length)),
    'an item cites a line that the passage does not have',
  );

/** A stretch of a meeting with model-labelled minutes; see training/passages/README.md. */
export type Passage = z.infer<typeof passageSchema>;
export type LabelledItem = Passage['items'][number];

/** Reads a file of passages, one JSON object a line. */
export const loadPassages = (file: string): Promise<Passage[]> => readLines(file, passageSchema);

/** The files of a folder of passages that are trained on. */
export const trainingFiles = (folder: string): string[] => [
  'train.jsonl',
  ...['exchanges.jsonl', 'dialogues.jsonl'].filter((file) => existsSync(join(folder, file))),
];

/** The `source` of the passages in `dialogues.jsonl`. */
export const DIALOGUES = 'invented-dialogue';

export function utterancesOf({ lines }: Passage): Utterance[] {
  return lines.map(({ speaker, text }) => ({ speaker, text, start: null, end: null }));
}

export function transcriptOf(passage: Passage): Transcript {
  return { title: null, date: null, utterances: utterancesOf(passage) };
}

/** Whether people spoke it. The rest is model-written, and tidier. */
export function isReal({ source }: Passage): boolean {
  return !source.startsWith('invented');
}
