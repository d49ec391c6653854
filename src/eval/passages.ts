import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import type { Transcript, Utterance } from '../core/types.ts';

const lineIndexes = z.array(z.int().nonnegative());

const passageSchema = z
  .object({
    id: z.string(),
    source: z.string(),
    topic: z.string(),
    lines: z.array(z.object({ speaker: z.string().nullable(), text: z.string() })),
    items: z.array(
      z.object({
        kind: z.enum(['note', 'decision', 'action', 'problem']),
        text: z.string(),
        lines: lineIndexes,
        owner: z.string().nullish(),
        due: z.string().nullish(),
      }),
    ),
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
export async function loadPassages(file: string): Promise<Passage[]> {
  const text = await readFile(file, 'utf8').catch((error: Error) => {
    throw new InputError(`Cannot read passages from ${file}: ${error.message}`);
  });
  return text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    try {
      return [passageSchema.parse(JSON.parse(line.trim()))];
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error) : 'it is not JSON';
      throw new InputError(`Line ${index + 1} of ${file} is not a labelled passage: ${reason}`);
    }
  });
}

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
