import type { Place } from '../condense/windows.ts';
import type { Item } from '../core/types.ts';
import { judge } from '../evidence/judge.ts';
import { around, claimOf, type Meeting } from '../evidence/meeting.ts';
import type { Sentence } from '../transcript/clean.ts';
import { countShared } from '../transcript/terms.ts';
import type { Body } from './assemble.ts';

/** How many anchors each of a meeting's utterances holds. */
export function anchorsIn(utterances: number, sentences: readonly Sentence[], anchors: readonly Place[]): number[] {
  const held = new Array<number>(utterances).fill(0);
  for (const { sentence } of anchors) held[sentences[sentence]!.utterance]!++;
  return held;
}

/** Each sign of weight is from 0 to 1. Talk that led to something is the best of them. */
const WEIGHT = { outcomes: 2, support: 3, title: 1.5, anchors: 1 };
/** An outcome belongs to the talk within this many words. */
const REACH = 200;

/** How much an item matters: by the outcomes near it, its topic's title, its anchors, and how closely it keeps to the speech. */
export function weigher(meeting: Meeting, body: Body, held: readonly number[] = []): (item: Item) => number {
  const outcomes = [...body.decisions, ...body.actions, ...body.problems].map(({ citations }) => citations[0]!);
  const weights = new Map<Item, number>();
  const weigh = (item: Item, title = ''): void => {
    const { text, citations } = item;
    const near = new Set(around(meeting, citations, REACH));
    const named = claimOf(meeting, title).terms;
    const anchors = citations.reduce((total, at) => total + (held[at] ?? 0), 0) / citations.length;
    const signs = {
      outcomes: saturated(countShared(outcomes, near)),
      title: countShared(named, claimOf(meeting, text).terms) / Math.max(named.size, 1),
      anchors: saturated(anchors),
      support: judge(meeting, text, citations).support,
    };
    weights.set(
      item,
      (Object.keys(signs) as (keyof typeof signs)[]).reduce((sum, sign) => sum + WEIGHT[sign] * signs[sign], 0),
    );
  };
  for (const decision of body.decisions) weigh(decision);
  for (const { title, notes } of body.topics) for (const note of notes) weigh(note, title);
  return (item) => weights.get(item) ?? 0;
}

const saturated = (count: number): number => count / (count + 1);
