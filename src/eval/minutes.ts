import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { digestOfJson } from '../core/digest.ts';
import { writeAtomically } from '../core/files.ts';
import type { Task } from '../core/progress.ts';
import type { Action, Item, ItemKind } from '../core/types.ts';
import { indexMeeting, type Meeting, type Range } from '../evidence/index.ts';
import { claimOf, type Spot } from '../evidence/meeting.ts';
import { assemble, type Body, type Drafted } from '../minutes/assemble.ts';
import { excerptsOf } from '../minutes/excerpts.ts';
import { followedUp, type Lead, leadsOf } from '../minutes/leads.ts';
import type { Models } from '../minutes/minutes.ts';
import type { MinutesSettings } from '../minutes/options.ts';
import { verify } from '../minutes/verify.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { countShared, fold, wordsOf } from '../transcript/terms.ts';
import type { Draft, Excerpt } from '../writers/writer.ts';
import { type LabelledItem, type Passage, transcriptOf, utterancesOf } from './passages.ts';

/** A share and the count that it is a share of. */
export type Scores = Record<string, [share: number, count: number]>;

/** What the models made of labelled passages, by id. The drafts of second looks have keys of their own. */
export type Drafts = { drafts: Record<string, Draft>; spots: Record<string, Spot[]> };

const SAVE_EVERY = 20;
/** The least overlap of terms (Dice) at which two sentences that cite the same speech say the same thing. */
const LEAST_OVERLAP = 0.2;

/**
 * The writer's verified drafts for labelled passages. With `file`, they are saved unverified as they come and those already there
 * are kept, so a run resumes, and a change to citing or checking is scored without the writer.
 */
export async function draftPassages(
  passages: readonly Passage[],
  models: Models,
  settings: MinutesSettings,
  { file, ...task }: Task & { file?: string },
): Promise<Drafts> {
  const saved: Record<string, Draft> = file && existsSync(file) ? JSON.parse(await readFile(file, 'utf8')) : {};
  const checker = await models.checker(task);
  const drafts: Record<string, Draft> = {};
  const spots: Drafts['spots'] = {};
  const spotter = await models.spotter(task);
  for (const passage of passages)
    spots[passage.id] = await spotter.spots(indexMeeting(transcriptOf(passage), 'en'), task);
  const settle = async (all: Wanted[]): Promise<void> => {
    const missing = all.filter(({ key }) => !saved[key]);
    while (missing.length > 0) {
      const group = missing.splice(0, SAVE_EVERY);
      const excerpts: Excerpt[] = [];
      for (const { excerpt } of group) excerpts.push(await excerpt());
      const written = await (await models.writer(task)).draft(excerpts, 'en', task);
      for (const [at, { key }] of group.entries()) saved[key] = written[at]!;
      if (file) await writeAtomically(file, JSON.stringify(saved));
    }
    for (const { key, meeting, range } of all) drafts[key] = await verify(meeting, range, saved[key]!, checker, task);
  };

  await settle(passages.map((passage) => wholePassage(passage, models, settings, task)));
  const leads = passages.flatMap((passage) => {
    const { meeting, leads } = firstLook(passage, { drafts, spots });
    return leads.map(({ key, range, excerpt }) => ({
      key,
      meeting,
      range,
      only: excerpt.only,
      excerpt: async () => excerpt,
    }));
  });
  for (const kind of ['action', 'decision']) await settle(leads.filter(({ only }) => only === kind));
  return { drafts, spots };
}

/** A draft to be had. Its excerpt may take retracing, and is made only if the draft was not saved. */
type Wanted = { key: string; meeting: Meeting; range: Range; excerpt(): Promise<Excerpt> };

function wholePassage(passage: Passage, models: Models, settings: MinutesSettings, task: Task): Wanted {
  const [meeting, range] = [indexMeeting(transcriptOf(passage), 'en'), { start: 0, end: passage.lines.length }];
  const excerpt = async (): Promise<Excerpt> => {
    const sentences = cleanSentences(utterancesOf(passage));
    const anchors =
      settings.detail === 'full' ? undefined : await (await models.reconstructor(task)).anchors(sentences, settings);
    return excerptsOf(meeting, sentences, [range], anchors, settings)[0]!;
  };
  return { key: passage.id, meeting, range, excerpt };
}

/** A passage with its first draft, and the leads that this leaves, each with the key of its own draft. */
function firstLook(
  passage: Passage,
  { drafts, spots }: Drafts,
): { meeting: Meeting; first: Drafted; leads: (Lead & { key: string })[] } {
  const meeting = { ...indexMeeting(transcriptOf(passage), 'en'), spots: spots[passage.id] };
  const first = { draft: drafts[passage.id]!, range: { start: 0, end: passage.lines.length } };
  const leads = leadsOf(meeting, assemble(meeting, [first]))
    .flat()
    .map((lead) => ({
      ...lead,
      key: digestOfJson(lead.excerpt),
    }));
  return { meeting, first, leads };
}

/** Checks each draft as `summarize` would, and scores what stands against the labels. `task` pools decisions and actions. */
export function scoreDrafts(passages: readonly Passage[], { drafts, spots }: Drafts): Scores {
  const outcomes = new Map<string, boolean[]>();
  const count = (measure: string, right: boolean): void => {
    for (const name of new Set([measure, measure.replace(/^(?:decision|action)/, 'task')])) {
      outcomes.set(name, [...(outcomes.get(name) ?? []), right]);
    }
  };
  for (const passage of passages) {
    const { meeting, first, leads } = firstLook(passage, { drafts, spots });
    const second = leads.flatMap((lead) => (drafts[lead.key] ? followedUp(meeting, lead, drafts[lead.key]!) : []));
    const body = assemble(meeting, [first, ...second]);
    for (const [kind, items] of Object.entries(itemsByKind(body))) {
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
        return { item, label, overlap: (2 * countShared(ours, theirs)) / (ours.size + theirs.size) };
      }),
  );
  const matches = new Map<Item, LabelledItem>();
  for (const { item, label, overlap } of pairs.sort((a, b) => b.overlap - a.overlap)) {
    if (overlap >= LEAST_OVERLAP && !matches.has(item) && ![...matches.values()].includes(label))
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
