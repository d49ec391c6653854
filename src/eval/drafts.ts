import { join } from 'node:path';
import { z } from 'zod';
import { indexMeeting } from '../evidence/index.ts';
import { remarkLead } from '../minutes/leads.ts';
import { RATED_KINDS } from '../writers/rater.ts';
import type { Excerpt } from '../writers/writer.ts';
import { finder, loadOutcomes, type MeetingSources, sentencesSchema } from './outcomes.ts';
import { loadPassages, transcriptOf } from './passages.ts';
import { readLines } from './text-files.ts';

const draftSchema = z.object({
  /** A passage's id, or a whole meeting's source. */
  speech: z.string(),
  sentences: sentencesSchema,
  kind: z.enum(RATED_KINDS),
  line: z.string(),
  verdict: z.enum(['ok', 'garbled', 'meaning', 'who', 'fused', 'unsaid']),
  worth: z.int().min(0).max(2),
});

/** A line of the writer's that was judged, with what the writer was shown; see training/passages/DRAFTS.md. */
export type JudgedDraft = z.infer<typeof draftSchema> & { excerpt: Excerpt };

/** The drafts of one set, from the `drafts.jsonl` of the passages and, if they are named, of the whole meetings. */
export async function loadDrafts(
  folder: string,
  sources: MeetingSources,
  set: 'train' | 'val',
): Promise<JudgedDraft[]> {
  const folders = sources.meetings === undefined ? [folder] : [folder, sources.meetings];
  const rows = (await Promise.all(folders.map((path) => readLines(join(path, 'drafts.jsonl'), draftSchema)))).flat();
  const judged = new Set(rows.map(({ speech }) => speech));
  const passages = (await loadPassages(join(folder, `${set}.jsonl`)))
    .filter(({ id }) => judged.has(id))
    .map((passage) => ({ source: passage.id, meeting: indexMeeting(transcriptOf(passage), 'en') }));
  return [...passages, ...(await loadOutcomes(sources, set))].flatMap(({ source, meeting }) => {
    const [all, find] = [meeting.lines.flatMap(({ sentences }) => sentences), finder(source, meeting)];
    return rows
      .filter(({ speech }) => speech === source)
      .map((draft) => {
        const { excerpt } = remarkLead(meeting, all, draft.kind, draft.sentences.map(find));
        return { ...draft, excerpt: { ...excerpt, dictation: draft.line } };
      });
  });
}
