import * as z from 'zod';
import { digestOfJson } from '../core/digest.ts';
import { minutesSchema, transcriptSchema } from '../core/schemas.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import { SECTIONS } from './types.ts';

const traceSchema = z.object({
  id: z.string(),
  kind: z.enum(SECTIONS),
  text: z.string(),
  citations: z.array(z.int()),
  owner: z.string().nullable(),
  deleted: z.boolean(),
});
/** An item as a run wrote it, kept once it is corrected, deleted or missed by a later run, to know it again by. */
export type Trace = z.infer<typeof traceSchema>;

/** Everything that is stored of one meeting. */
export type Contents = {
  transcript: Transcript;
  /** From reading the file. A later run starts from the transcript, and would not repeat them. */
  warnings: string[];
  /** With the user's edits in them. */
  minutes: Minutes | null;
  traces: Trace[];
  /** The highest number in any item's id so far. An id is never reused, so a stale page cannot edit the wrong item. */
  lastNumber: number;
};

const storedSchema = z.object({
  transcript: transcriptSchema,
  warnings: z.array(z.string()),
  minutes: z.looseObject({}).nullable(),
  traces: z.array(traceSchema),
  lastNumber: z.int(),
});

/** The transcript is written once, not again inside the minutes. */
export function serializeContents(contents: Contents): string {
  return JSON.stringify({ ...contents, minutes: contents.minutes && { ...contents.minutes, transcript: undefined } });
}

export function parseContents(json: string): Contents {
  const stored = storedSchema.parse(JSON.parse(json));
  const { minutes, transcript } = stored;
  return { ...stored, minutes: minutes && minutesSchema.parse({ ...minutes, transcript }) };
}

/** Names, times and title are left out, so that a renamed file or speaker is still the same meeting. */
export function meetingId({ utterances }: Transcript): string {
  return digestOfJson(utterances.map(({ text }) => text)).slice(0, 12);
}

export function speakersOf({ utterances }: Transcript): string[] {
  return [...new Set(utterances.flatMap(({ speaker }) => speaker ?? []))];
}
