import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { indexMeeting, type Meeting } from '../evidence/index.ts';
import { loadPassages, transcriptOf } from './passages.ts';
import { readLines } from './text-files.ts';

const MARKS = ['task', 'maybeTask', 'decision', 'maybeDecision'] as const;
/** `maybe` is for a sentence on which minute-takers would differ. */
export type Mark = (typeof MARKS)[number];

const marksSchema = z.object({ id: z.string(), marks: z.record(z.string(), z.enum(MARKS)) });

/** A passage whose sentences that take on work or settle something are marked; see training/passages/README.md. */
export type MarkedPassage = { source: string; meeting: Meeting; marks: Map<string, Mark> };

/** Those passages of the folder's files that its `marks.jsonl` covers. */
export async function loadMarked(folder: string, file: string): Promise<MarkedPassage[]> {
  const rows = await readLines(join(folder, 'marks.jsonl'), marksSchema);
  const byId = new Map(rows.map(({ id, marks }) => [id, new Map(Object.entries(marks))]));
  return (await loadPassages(join(folder, file))).flatMap((passage) => {
    const marks = byId.get(passage.id);
    if (!marks) return [];
    const meeting = indexMeeting(transcriptOf(passage), 'en');
    const said = new Set(meeting.lines.flatMap(({ sentences }) => sentences.map(({ text }) => text)));
    const lost = [...marks.keys()].find((text) => !said.has(text));
    if (lost) throw new InputError(`The passage ${passage.id} has no sentence "${lost}", which is marked.`);
    return { source: passage.source, meeting, marks };
  });
}
