import { type Meeting, ownerCandidates, type Range } from '../evidence/index.ts';
import { claimOf, type Sentence } from '../evidence/meeting.ts';
import { timePhrases } from '../evidence/times.ts';
import { voteBehind, votesOf } from '../evidence/votes.ts';
import { cleanWords } from '../transcript/clean.ts';
import { countShared } from '../transcript/terms.ts';
import {
  type Draft,
  type DraftItem,
  type Excerpt,
  hasWeighedTaking,
  type Outcome,
  type Sought,
} from '../writers/writer.ts';
import type { Body } from './assemble.ts';
import { pointsOf } from './points.ts';
import { isAbout, overlookedRulings, spottedTasks, TURNS_THE_SUBJECT } from './remarks.ts';

/** A few sentences that the writer is to look at again, the utterances that hold them, and those that the spotter or the picker heard. */
export type Lead = { excerpt: Excerpt; range: Range; spotted: Sentence[] };

/** The words of context. What a task or a motion is about has usually been said just before, unless the subject is new. */
const CONTEXT = { before: 110, after: 20, afterNewSubject: 50, beforeMotion: 70, motion: 40 };
const POINT_CONTEXT = { before: 70, after: 20 };

/**
 * Every spotted task, the rulings and votes that the minutes lack, and up to `points` points.
 * Over a whole passage the writer overlooks many, and mixes them up.
 */
export function leadsOf(meeting: Meeting, { decisions }: Pick<Body, 'decisions'>, points: number): Lead[] {
  const all = meeting.lines.flatMap(({ sentences }) => sentences);
  const lead = (kind: Outcome) => (spotted: Sentence[]) => remarkLead(meeting, all, kind, spotted);
  // What could only be quoted gets another chance to be put in plain words.
  const isWorded = ({ origin }: { origin: string }): boolean => origin === 'model';
  return [
    ...spottedTasks(meeting).map(lead('action')),
    ...overlookedRulings(meeting, decisions.filter(isWorded)).map(lead('decision')),
    ...voteLeads(meeting, all, decisions),
    ...pointsOf(meeting, points).map((said) => pointLead(meeting, all, said)),
  ];
}

/** One remark with the speech around it, in use and in training alike. `all` are the meeting's sentences. */
export function remarkLead(meeting: Meeting, all: Sentence[], kind: Outcome, spotted: Sentence[]): Lead {
  return leadOf(meeting, contextOf(all, spotted, kind), kind, spotted);
}

/** The same for one point. */
export function pointLead(meeting: Meeting, all: Sentence[], said: Sentence): Lead {
  const [first, last] = [reach(all, said.at, -1, POINT_CONTEXT.before), reach(all, said.at, 1, POINT_CONTEXT.after)];
  return leadOf(meeting, all.slice(first, last + 1), 'note', [said]);
}

/** A writer that is not steered writes every kind of item, and only the kind that was looked for is kept. */
export function followedUp(meeting: Meeting, { excerpt, spotted }: Lead, draft: Draft): Draft {
  if (excerpt.only === 'note') {
    const source = { remark: { text: '', sentences: spotted }, salience: meeting.saliences![spotted[0]!.at]! };
    return { ...draft, items: draft.items.map((item) => ({ ...item, ...source })) };
  }
  const items = draft.items.filter(({ kind }) => kind === excerpt.only).slice(0, 1);
  return { ...draft, items: spotted.length > 0 ? items.flatMap((item) => ofRemark(meeting, item, spotted)) : items };
}

/** The item with the sentences that take it on or settle it, or nothing if the writer took it from the speech around them. */
function ofRemark(meeting: Meeting, item: DraftItem, spotted: Sentence[]): DraftItem[] {
  const { terms } = claimOf(meeting, item.text);
  // "We go with Harker's" may share no more than that name with its wording, which the checker will judge.
  // An adapter has learnt to keep to the remark.
  const isTrusted = item.kind === 'decision' || hasWeighedTaking(item);
  const sentences = spotted.filter(
    (said) => isAbout(meeting, said, terms) || (isTrusted && countShared(terms, said.terms) > 0),
  );
  if (sentences.length === 0) return [];
  const said = sentences.map(({ text }) => text).join(' ');
  if (item.kind === 'decision') return [{ ...item, remark: { text: said, sentences } }];
  const times = timePhrases(said, 'en').map(({ words }) => words);
  const text = times.reduce((rest, time) => rest.replace(time, ''), said);
  // Where the adapter sees no deadline, a time in the remark is mostly that of something else.
  if (hasWeighedTaking(item)) return [{ ...item, remark: { text, sentences } }];
  // For another writer it stands for a proposal, unless it is the task's own: "Move it to Friday".
  const due = times.findLast((time) => !/^(?:for|from|until) /.test(time) && !said.includes(` to ${time}`));
  return [{ ...item, due: item.due ?? due, remark: { text, sentences } }];
}

function contextOf(all: Sentence[], spotted: Sentence[], kind: Outcome): Sentence[] {
  const [first, last] = [spotted[0]!.at, spotted.at(-1)!.at];
  const before = all.slice(reach(all, first, -1, CONTEXT.before), first);
  const turn = before.findLastIndex(({ plain }) => TURNS_THE_SUBJECT.test(plain));
  // After "Any other views?", what follows a ruling is the next item, and not its subject.
  const end = reach(all, last, 1, turn >= 0 && kind === 'action' ? CONTEXT.afterNewSubject : CONTEXT.after);
  return [...before.slice(Math.max(turn, 0)), ...all.slice(first, end + 1)];
}

function voteLeads(meeting: Meeting, all: Sentence[], decisions: Body['decisions']): Lead[] {
  const recorded = new Set(decisions.map(({ text, citations }) => voteBehind(meeting, text, citations)));
  return votesOf(meeting).flatMap((vote, at, votes) => {
    if (recorded.has(vote)) return [];
    const start = Math.max(reach(all, vote.motion.at, -1, CONTEXT.beforeMotion), (votes[at - 1]?.outcome.at ?? -1) + 1);
    const end = Math.min(reach(all, vote.motion.at, 1, CONTEXT.motion), vote.outcome.at - 1);
    return leadOf(meeting, [...all.slice(start, end + 1), vote.outcome], 'decision');
  });
}

/** The sentence at which at least `words` words lie beyond `from`, or the last that there is. */
function reach(all: Sentence[], from: number, step: 1 | -1, words: number): number {
  let at = from;
  for (let left = words; left > 0 && all[at + step]; left -= all[at]!.text.split(' ').length) at += step;
  return at;
}

function leadOf(meeting: Meeting, spoken: Sentence[], only: Sought, spotted: Sentence[] = []): Lead {
  const range = { start: spoken[0]!.line, end: spoken.at(-1)!.line + 1 };
  const sentences = spoken
    .map(({ line, speaker, text }) => ({ utterance: line, speaker, words: cleanWords(text, meeting.language) }))
    .filter(({ words }) => words.length > 0);
  const remark = spotted.length > 0 ? spotted.flatMap(({ text }) => cleanWords(text)).join(' ') : undefined;
  return { range, spotted, excerpt: { sentences, owners: ownerCandidates(meeting, range), notes: 0, only, remark } };
}
