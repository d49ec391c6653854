import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import type { Random } from '../core/random.ts';
import type { Mark } from '../eval/marks.ts';
import type { LabelledMeeting } from '../eval/outcomes.ts';
import { itemsSchema, loadPassages, type Passage, transcriptOf } from '../eval/passages.ts';
import { loadPoints, type Point, type PointedPassage } from '../eval/points.ts';
import { readLines } from '../eval/text-files.ts';
import { indexMeeting } from '../evidence/index.ts';
import { around, type Meeting, type Sentence } from '../evidence/meeting.ts';
import { pointLead, remarkLead } from '../minutes/leads.ts';
import type { Taking } from '../writers/form.ts';
import type { Excerpt, Outcome } from '../writers/writer.ts';
import { swapNames, withoutSpeakers } from './names.ts';

// The labels that keep close to the spoken words; see training/passages/README.md.

const wordingSchema = z.object({ id: z.string(), topic: z.string(), items: itemsSchema });
const remarkSchema = z.object({
  id: z.string(),
  kind: z.enum(['action', 'decision']),
  sentences: z.array(z.string()).min(1),
  subject: z.string(),
  line: z.string().nullable(),
  /** The writer's faulty line, of which `line` is the smallest correction. */
  draft: z.string().optional(),
  taking: z.object({ owner: z.string().optional(), due: z.string().optional() }).optional(),
});

export type Labelled = { passages: Passage[]; remarks: Remark[]; pointed: PointedPassage[] };

/** Only a remark of a whole meeting has a `mark`. */
export type Remark = Omit<z.infer<typeof remarkSchema>, 'id'> & { passage: Passage; mark?: Mark };

/** The passages of these files, and the remarks and points in them. A `wording.jsonl` picks the passages, and its labels replace theirs. */
export async function loadWorded(folder: string, files: string[]): Promise<Labelled> {
  const all = (await Promise.all(files.map((file) => loadPassages(join(folder, file))))).flat();
  const byId = new Map(all.map((passage) => [passage.id, passage]));
  const remarks = (await readLines(join(folder, 'remarks.jsonl'), remarkSchema)).flatMap(({ id, ...remark }) =>
    byId.has(id) ? { ...remark, passage: byId.get(id)! } : [],
  );
  const pointed = await loadPoints(folder, files);
  const wording = join(folder, 'wording.jsonl');
  if (!existsSync(wording)) return { passages: all, remarks, pointed };
  const passages = (await readLines(wording, wordingSchema)).flatMap((labels) =>
    byId.has(labels.id) ? { ...byId.get(labels.id)!, ...labels } : [],
  );
  return { passages, remarks, pointed };
}

/** More than the writer is shown on either side of a remark. */
const WORDS_AROUND = 150;

/** The labelled outcomes of a whole meeting that have a subject, each in a passage of its own. */
export function remarksIn({ source, meeting, outcomes }: LabelledMeeting): Remark[] {
  return outcomes.flatMap(({ sentences, mark, subject, line = null, draft, owner, due }): Remark[] => {
    if (subject === undefined) return [];
    const remarked = sentences.map(({ line }) => line);
    const lines = around(meeting, remarked, WORDS_AROUND)
      .map((at) => meeting.lines[at]!)
      .map(({ speaker, sentences: own }) => ({ speaker, text: own.map(({ text }) => text).join(' ') }));
    const passage = { id: source, source, topic: subject, lines, items: [], question: null };
    const kind = /task$/i.test(mark) ? 'action' : 'decision';
    const said = sentences.map(({ text }) => text);
    return [{ passage, kind, mark, sentences: said, subject, line, draft, taking: { owner, due } }];
  });
}

/** A remark as the writer is shown it, and its label, with other names in both. */
export function shownRemark(
  remark: Remark,
  pool: readonly string[],
  random: Random,
): { excerpt: Excerpt; kind: Outcome; subject: string; line: string | null; taking?: Taking } {
  const { passage, kind, sentences, subject, line, taking } = remark;
  const said = indexMeeting(transcriptOf(passage), 'en').lines.flatMap((spoken) => spoken.sentences);
  let place = -1;
  const places = sentences.map((sentence) => {
    place = said.findIndex(({ text, at }) => at > place && text === sentence);
    if (place < 0) throw new InputError(`The passage ${passage.id} has no sentence "${sentence}", which is a remark.`);
    return place;
  });
  const items = line === null ? [] : [{ kind, text: line, lines: [], ...taking }];
  const swapped = swapNames({ ...passage, topic: subject, items }, pool, random);
  const meeting = indexMeeting(transcriptOf(swapped), 'en');
  const all = meeting.lines.flatMap((spoken) => spoken.sentences);
  // A name can read as an abbreviation, and so move the end of a sentence.
  if (all.length !== said.length) return shownRemark(remark, [], random);
  const { excerpt } = remarkLead(
    meeting,
    all,
    kind,
    places.map((at) => all[at]!),
  );
  const [item] = swapped.items;
  // The writer can choose only among the people in what it is shown.
  const owner = excerpt.owners.find((name) => name === item?.owner);
  return { excerpt, kind, subject: swapped.topic, line: item?.text ?? null, taking: taking && { ...taking, owner } };
}

/** A point as the writer is shown it, and its line, with other names in both. With no `pool`, it is shown with no speakers. */
export function shownPoint(
  { passage, meeting }: PointedPassage,
  { at, kind, line }: Point,
  pool: readonly string[] | undefined,
  random: Random,
): { excerpt: Excerpt; line: string | null } {
  const labelled = { ...passage, items: line === null ? [] : [{ kind, text: line, lines: [] }] };
  const disguised = pool ? swapNames(labelled, pool, random) : withoutSpeakers(labelled);
  const renamed = indexMeeting(transcriptOf(disguised), 'en');
  const sentencesOf = ({ lines }: Meeting): Sentence[] => lines.flatMap(({ sentences }) => sentences);
  const all = sentencesOf(renamed);
  // As in a remark, a name can move the end of a sentence.
  if (all.length !== sentencesOf(meeting).length)
    return { excerpt: pointLead(meeting, sentencesOf(meeting), sentencesOf(meeting)[at]!).excerpt, line };
  return { excerpt: pointLead(renamed, all, all[at]!).excerpt, line: disguised.items[0]?.text ?? null };
}
