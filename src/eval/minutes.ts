import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { digestOfJson } from '../core/digest.ts';
import { writeAtomically } from '../core/files.ts';
import type { Task } from '../core/progress.ts';
import type { Action, Item, ItemKind } from '../core/types.ts';
import { indexMeeting, type Meeting } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { assemble, type Body, type Drafted } from '../minutes/assemble.ts';
import { draftedFrom } from '../minutes/drafted.ts';
import { excerptsOf, noteBudget } from '../minutes/excerpts.ts';
import { leadsOf } from '../minutes/leads.ts';
import { listen, type Models } from '../minutes/minutes.ts';
import type { MinutesSettings } from '../minutes/options.ts';
import { withoutRepeats } from '../minutes/repeats/meaning.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { countShared, fold, overlap, wordsOf } from '../transcript/terms.ts';
import type { Draft, Excerpt } from '../writers/writer.ts';
import { type LabelledItem, type Passage, transcriptOf, utterancesOf } from './passages.ts';

/** A share and the count that it is a share of. */
export type Scores = Record<string, [share: number, count: number]>;

const SAVE_EVERY = 20;
/** The least overlap of terms (Dice) at which two sentences that cite the same speech say the same thing. */
const LEAST_OVERLAP = 0.2;

/**
 * What the minutes of each labelled passage hold. With `file`, the writer's drafts are saved as they come and those already
 * there are kept, so a run resumes, and a change to citing or checking is scored without the writer.
 */
export async function minutePassages(
  passages: readonly Passage[],
  models: Models,
  settings: MinutesSettings,
  { file, ...task }: Task & { file?: string },
): Promise<Body[]> {
  const saved: Record<string, Draft> = file && existsSync(file) ? JSON.parse(await readFile(file, 'utf8')) : {};
  const write = async (wanted: { key: string; excerpt(): Promise<Excerpt> }[]): Promise<void> => {
    const missing = wanted.filter(({ key }) => !saved[key]);
    while (missing.length > 0) {
      const group = missing.splice(0, SAVE_EVERY);
      const excerpts: Excerpt[] = [];
      for (const { excerpt } of group) excerpts.push(await excerpt());
      const written = await (await models.writer(task)).draft(excerpts, 'en', task);
      for (const [at, { key }] of group.entries()) saved[key] = written[at]!;
      if (file) await writeAtomically(file, JSON.stringify(saved));
    }
  };
  const checker = await models.checker(task);
  const studied = passages.map((passage) => ({
    key: passage.id,
    meeting: indexMeeting(transcriptOf(passage), 'en'),
    range: { start: 0, end: passage.lines.length },
    sentences: cleanSentences(utterancesOf(passage)),
    drafts: [] as Drafted[],
  }));
  for (const { meeting } of studied) await listen(meeting, models, task);

  await write(
    studied.map(({ key, meeting, range, sentences }) => ({
      key,
      async excerpt() {
        const finder = settings.detail === 'full' ? undefined : await models.reconstructor(task);
        return excerptsOf(meeting, sentences, [range], await finder?.anchors(sentences, settings), settings)[0]!;
      },
    })),
  );
  for (const { key, meeting, range, drafts } of studied)
    drafts.push(await draftedFrom(meeting, { range }, saved[key]!, checker, task));

  const looks = studied.flatMap(({ meeting, drafts, sentences }) =>
    leadsOf(meeting, assemble(meeting, drafts), noteBudget(sentences, settings.detail).points).map((lead) => ({
      meeting,
      drafts,
      lead,
      key: digestOfJson(lead.excerpt),
    })),
  );
  await write(looks.map(({ key, lead }) => ({ key, excerpt: async () => lead.excerpt })));
  for (const { meeting, drafts, lead, key } of looks)
    drafts.push(await draftedFrom(meeting, lead, saved[key]!, checker, task));
  const bodies: Body[] = [];
  for (const { meeting, drafts } of studied)
    bodies.push(await withoutRepeats(meeting, assemble(meeting, drafts), checker, task));
  return bodies;
}

/** Scores the minutes of each passage against its labels. `task` pools decisions and actions. */
export function scoreMinutes(passages: readonly Passage[], bodies: readonly Body[]): Scores {
  const outcomes = new Map<string, boolean[]>();
  const count = (measure: string, right: boolean): void => {
    for (const name of new Set([measure, measure.replace(/^(?:decision|action)/, 'task')])) {
      outcomes.set(name, [...(outcomes.get(name) ?? []), right]);
    }
  };
  for (const [at, passage] of passages.entries()) {
    const meeting = indexMeeting(transcriptOf(passage), 'en');
    for (const [kind, items] of Object.entries(itemsByKind(bodies[at]!))) {
      const labels = passage.items.filter((label) => label.kind === kind);
      const matches = match(meeting, items, labels);
      for (const item of items) count(`${kind}Precision`, matches.has(item));
      for (const label of labels) count(`${kind}Recall`, [...matches.values()].includes(label));
      for (const [item, label] of matches) if (kind === 'action') scoreFields(item as Action, label, count);
    }
  }
  const share = (all: boolean[]): number => Number((all.filter(Boolean).length / all.length).toFixed(2));
  return Object.fromEntries([...outcomes].sort().map(([name, all]) => [name, [share(all), all.length]]));
}

function itemsByKind({ decisions, actions, problems, topics }: Body): Record<ItemKind, Item[]> {
  return { decision: decisions, action: actions, problem: problems, note: topics.flatMap(({ notes }) => notes) };
}

/** One to one, the likest pairs first. A pair must cite the same speech, give or take a line. */
function match(meeting: Meeting, items: Item[], labels: LabelledItem[]): Map<Item, LabelledItem> {
  const pairs = items.flatMap((item) =>
    labels
      .filter(({ lines }) => lines.some((line) => item.citations.some((cited) => Math.abs(cited - line) <= 1)))
      .map((label) => {
        const [ours, theirs] = [claimOf(meeting, item.text).terms, claimOf(meeting, label.text).terms];
        return { item, label, shared: overlap(ours, theirs) };
      }),
  );
  const matches = new Map<Item, LabelledItem>();
  for (const { item, label, shared } of pairs.sort((a, b) => b.shared - a.shared)) {
    if (shared >= LEAST_OVERLAP && !matches.has(item) && ![...matches.values()].includes(label))
      matches.set(item, label);
  }
  return matches;
}

function scoreFields(action: Action, label: LabelledItem, count: (measure: string, right: boolean) => void): void {
  const words = (text: string | null | undefined): string[] =>
    wordsOf(fold(text ?? '')).filter((word) => !/^(?:by|the|on|of|at)$/.test(word));
  const agree = (ours: string | null, theirs: string | null | undefined): boolean =>
    countShared(words(ours), new Set(words(theirs))) > 0;
  if (label.owner) count('ownerGiven', action.owner !== null);
  if (label.owner && action.owner) count('ownerRight', agree(action.owner, label.owner));
  if (label.due) count('dueGiven', action.due !== null);
  if (action.due) count('dueRight', agree(action.due, label.due));
}
