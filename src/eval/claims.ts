import { join } from 'node:path';
import { z } from 'zod';
import { indexMeeting } from '../evidence/index.ts';
import { type Question, truthQuestion } from '../evidence/meaning.ts';
import { citationsOf } from '../minutes/review.ts';
import { loadPassages, transcriptOf } from './passages.ts';
import { readLines } from './text-files.ts';

const claimSchema = z.object({
  kind: z.enum(['note', 'problem', 'action', 'decision']),
  text: z.string(),
  isTrue: z.boolean(),
  /** From 0, filler or garbled, to 2, worth having in the minutes. */
  worth: z.int().min(0).max(2).optional(),
  /** The line with the remark that it was written from. */
  line: z.int().nonnegative().optional(),
});

/** A sentence of minutes that was judged against its passage; see training/passages/README.md. */
export type JudgedClaim = z.infer<typeof claimSchema> & { source: string; question: Question };

/** The claims in the folder's `claims.jsonl` about the passages of `file`, cited as they would be in use. */
export async function loadClaims(folder: string, file: string): Promise<JudgedClaim[]> {
  const rows = await readLines(
    join(folder, 'claims.jsonl'),
    z.object({ id: z.string(), claims: z.array(claimSchema) }),
  );
  const byId = new Map(rows.map(({ id, claims }) => [id, claims]));
  return (await loadPassages(join(folder, file))).flatMap((passage) => {
    const claims = byId.get(passage.id);
    if (!claims) return [];
    const [meeting, range] = [indexMeeting(transcriptOf(passage), 'en'), { start: 0, end: passage.lines.length }];
    return claims.flatMap((claim) => {
      const remarked = meeting.lines[claim.line ?? -1]?.sentences ?? [];
      const citations = citationsOf(meeting, range, { ...claim, remark: { text: '', sentences: remarked } });
      if (citations.length === 0) return [];
      return { ...claim, source: passage.source, question: truthQuestion(meeting, { ...claim, citations }) };
    });
  });
}
