import type { Place } from '../condense/windows.ts';
import type { Item } from '../core/types.ts';
import { judge } from '../evidence/judge.ts';
import { around, claimOf, type Meeting, sentencesAt } from '../evidence/meeting.ts';
import type { Sentence } from '../transcript/clean.ts';
import { countShared } from '../transcript/terms.ts';
import type { Draft } from '../writers/writer.ts';
import type { Body } from './assemble.ts';

/** How many anchors each of a meeting's utterances holds. */
export function anchorsIn(utterances: number, sentences: readonly Sentence[], anchors: readonly Place[]): number[] {
  const held = new Array<number>(utterances).fill(0);
  for (const { sentence } of anchors) held[sentences[sentence]!.utterance]!++;
  return held;
}

/** Each sign of weight is from 0 to 1. Given more weight, truth fills the summary with what is safe and trivial. */
const WEIGHT = {
  grade: 9,
  salience: 5,
  truth: 4,
  worth: 6,
  dwelling: 4,
  support: 3,
  outcomes: 2,
  title: 1.5,
  anchors: 1,
  news: 1,
  procedure: -1.5,
  closing: -3,
};
/** An outcome belongs to the talk within this many words. */
const REACH = 200;
/** The last words of a call are thanks and reminders. A short meeting has no such close. */
const CLOSE = { words: 150, ofAtLeast: 1500 };
// Of true notes on the validation passages, a model judged two in three worth having if they told of a change or a need,
// against two in five of those about the call itself.
const NEWS =
  /\b(?:will|plan(?:s|ned)?|no longer|now|new|released|launched|fixed|resolved|added|moved|removed|reduc\w+|needs?|must|requires?|propos\w+)\b/;
const PROCEDURE =
  /\b(?:meeting|call|demo|slides?|chat|agenda|screen|questions?|audience|will (?:\w+ ){0,3}update on)\b/;
/** The dwelling of a usual note. */
const USUAL_DWELLING = 12;

/** How much an item matters: by what the writer and the picker make of its point, what it tells, how true and how much worth having the checker thinks it, how long people dwelt on that, the outcomes near it, its topic's title, its anchors, and how closely it keeps to the speech. */
export function weigher(
  meeting: Meeting,
  body: Body,
  drafts: readonly Draft[],
  held: readonly number[] = [],
): (item: Item) => number {
  const drafted = new Map(drafts.flatMap(({ items }) => items.map((item) => [item.text, item])));
  const outcomes = [...body.decisions, ...body.actions, ...body.problems].map(({ citations }) => citations[0]!);
  const dwelling = dwellingIn(meeting);
  const isLong = meeting.lines.reduce((total, { words }) => total + words.length, 0) >= CLOSE.ofAtLeast;
  const close = new Set(isLong ? around(meeting, [meeting.lines.length - 1], CLOSE.words) : []);
  const weights = new Map<Item, number>();
  const weigh = (item: Item, title = ''): void => {
    const { text, citations } = item;
    const written = drafted.get(text);
    const near = new Set(around(meeting, citations, REACH));
    const named = claimOf(meeting, title).terms;
    const anchors = citations.reduce((total, at) => total + (held[at] ?? 0), 0) / citations.length;
    const signs = {
      outcomes: saturated(countShared(outcomes, near)),
      title: countShared(named, claimOf(meeting, text).terms) / Math.max(named.size, 1),
      anchors: saturated(anchors),
      support: judge(meeting, text, citations).support,
      truth: probability(written?.truth),
      worth: probability(written?.worth),
      salience: written?.salience ?? 0,
      grade: ((written?.grade ?? 1) - 1) / 2,
      news: Number(NEWS.test(text)),
      dwelling: saturated(dwelling(text, [...near]) / USUAL_DWELLING),
      procedure: Number(PROCEDURE.test(text)),
      closing: Number(!body.decisions.includes(item) && close.has(citations[0]!)),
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

/** How often the words of a text come back in some utterances, each counted by how rare it is in the meeting. */
function dwellingIn(meeting: Meeting): (text: string, utterances: readonly number[]) => number {
  const all = meeting.lines.flatMap(({ sentences }) => sentences);
  const uses = new Map<string, number>();
  for (const { terms } of all) for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);
  return (text, utterances) => {
    const near = sentencesAt(meeting, utterances);
    return [...claimOf(meeting, text).terms].reduce((sum, term) => {
      const times = near.filter(({ terms }) => terms.has(term)).length;
      return times === 0 ? sum : sum + Math.log(times) * Math.log(all.length / uses.get(term)!);
    }, 0);
  };
}

const probability = (logOdds = 0): number => 1 / (1 + Math.exp(-logOdds));
const saturated = (count: number): number => count / (count + 1);
