import { join } from 'node:path';
import { z } from 'zod';
import { indexMeeting, type Meeting } from '../evidence/index.ts';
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
  const passages = await loadPassages(join(folder, `${set}.jsonl`));
  const whole = await loadOutcomes(sources, set);
  const speeches = new Map<string, () => Meeting>([
    ...passages.map((passage) => [passage.id, () => indexMeeting(transcriptOf(passage), 'en')] as const),
    ...whole.map(({ source, meeting }) => [source, () => meeting] as const),
  ]);
  const files = [folder, sources.meetings ?? []]
    .flat()
    .map((path) => readLines(join(path, 'drafts.jsonl'), draftSchema));
  return (await Promise.all(files)).flat().flatMap((draft) => {
    const meeting = speeches.get(draft.speech)?.();
    if (!meeting) return [];
    const all = meeting.lines.flatMap(({ sentences }) => sentences);
    const said = draft.sentences.map(finder(draft.speech, meeting));
    const lead = remarkLead(meeting, all, draft.kind, said);
    return { ...draft, excerpt: { ...lead.excerpt, dictation: draft.line } };
  });
}
