import { join } from 'node:path';
import { z } from 'zod';
import { digest } from '../core/digest.ts';
import { InputError } from '../core/errors.ts';
import { indexMeeting, type Meeting } from '../evidence/index.ts';
import type { Sentence } from '../evidence/meeting.ts';
import { readTranscript } from '../transcript/read.ts';
import { MARKS, type MarkedSpeech } from './marks.ts';
import { readLines } from './text-files.ts';

// The tasks and decisions of whole meetings, whose speech is in the public corpora; see training/meetings/README.md.

/** Each sentence's place in the meeting, and the start of its digest. */
export const sentencesSchema = z.array(z.tuple([z.int().nonnegative(), z.string()])).min(1);

const outcomeSchema = z.object({
  sentences: sentencesSchema,
  mark: z.enum(MARKS),
  owner: z.string().optional(),
  due: z.string().optional(),
  subject: z.string().optional(),
  line: z.string().optional(),
  /** The writer's faulty line, of which `line` is the smallest correction. */
  draft: z.string().optional(),
});

export type LabelledOutcome = Omit<z.infer<typeof outcomeSchema>, 'sentences'> & { sentences: Sentence[] };

export type LabelledMeeting = MarkedSpeech & { outcomes: LabelledOutcome[] };

/** Where the labels of whole meetings are, and where their speech is. */
export type MeetingSources = { meetings?: string; corpora?: string };

/** The meetings of one set, or none if no labels are named. */
export async function loadOutcomes(
  { meetings, corpora }: MeetingSources,
  set: 'train' | 'val',
): Promise<LabelledMeeting[]> {
  if (meetings === undefined && corpora === undefined) return [];
  if (meetings === undefined || corpora === undefined)
    throw new InputError('Give both --meetings, the folder of labels, and --corpora, the folder with their speech.');
  const rows = await readLines(
    join(meetings, `${set}.jsonl`),
    z.object({ source: z.string(), remarks: z.array(outcomeSchema) }),
  );
  const labelled: LabelledMeeting[] = [];
  for (const { source, remarks } of rows) {
    // The passages and the adapters' cards name QMSum's meetings with no ending.
    const { transcript } = await readTranscript(join(corpora, source.startsWith('qmsum/') ? `${source}.json` : source));
    const meeting = indexMeeting(transcript, 'en');
    const find = finder(source, meeting);
    const outcomes = remarks.map((remark) => ({ ...remark, sentences: remark.sentences.map(find) }));
    const marks = new Map(outcomes.flatMap(({ sentences, mark }) => sentences.map(({ at }) => [at, mark] as const)));
    labelled.push({ source, meeting, marks, outcomes });
  }
  return labelled;
}

/** A label keeps its sentence when a change to reading moves the places. */
export function finder(source: string, { lines }: Meeting): (label: [number, string]) => Sentence {
  const all = lines.flatMap(({ sentences }) => sentences);
  const digests = all.map(({ text }) => digest(text));
  return ([place, start]) => {
    const [nearest] = all
      .filter(({ at }) => digests[at]!.startsWith(start))
      .sort((a, b) => Math.abs(a.at - place) - Math.abs(b.at - place));
    if (!nearest) throw new InputError(`${source} no longer has its sentence ${place}, which is labelled.`);
    return nearest;
  };
}
