import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { indexMeeting, type Meeting } from '../evidence/index.ts';
import { loadPassages, transcriptOf } from './passages.ts';
import { readLines } from './text-files.ts';

export const MARKS = ['task', 'maybeTask', 'noTask', 'decision', 'maybeDecision', 'noDecision'] as const;
/** `maybe` is for a sentence on which minute-takers would differ, and `no` for one that only sounds like an item. */
export type Mark = (typeof MARKS)[number];

const marksSchema = z.object({ id: z.string(), marks: z.record(z.string(), z.enum(MARKS)) });

/** Speech whose sentences that take on work or settle something are marked, by their `at`; see training/passages/README.md. */
export type MarkedSpeech = { source: string; meeting: Meeting; marks: Map<number, Mark> };

/** Those passages of the folder's files that its `marks.jsonl` covers. */
export async function loadMarked(folder: string, file: string): Promise<MarkedSpeech[]> {
  const rows = await readLines(join(folder, 'marks.jsonl'), marksSchema);
  const byId = new Map(rows.map(({ id, marks }) => [id, new Map(Object.entries(marks))]));
  return (await loadPassages(join(folder, file))).flatMap((passage) => {
    const marks = byId.get(passage.id);
    if (!marks) return [];
    const meeting = indexMeeting(transcriptOf(passage), 'en');
    const said = meeting.lines.flatMap(({ sentences }) => sentences);
    const lost = [...marks.keys()].find((marked) => !said.some(({ text }) => text === marked));
    if (lost) throw new InputError(`The passage ${passage.id} has no sentence "${lost}", which is marked.`);
    const places = said.flatMap(({ text, at }): [number, Mark][] => (marks.has(text) ? [[at, marks.get(text)!]] : []));
    return { source: passage.source, meeting, marks: new Map(places) };
  });
}
