import { bearingsOf, focus, refersBack } from '../evidence/focus.ts';
import { type Meeting, ownerCandidates, type Range } from '../evidence/index.ts';
import { claimOf, type Sentence } from '../evidence/meeting.ts';
import { spot } from '../evidence/spotter.ts';
import { voteBehind, votesOf } from '../evidence/votes.ts';
import { cleanWords } from '../transcript/clean.ts';
import { countShared } from '../transcript/terms.ts';
import type { Draft, Excerpt } from '../writers/writer.ts';
import type { Body, Drafted } from './assemble.ts';

/** A few sentences that the writer is to look at again, and the utterances that hold them. */
export type Lead = { excerpt: Excerpt; range: Range };

/** A sentence is followed up from these log odds of a task. */
const WORTH_A_LOOK = -0.3;
/** The words of context. What a task or a motion is about has usually been said just before. */
const CONTEXT = { before: 70, after: 20, motion: 40 };
/** Promises this many sentences apart are looked at together. */
const TOGETHER = 2;
const LEAST_BEARING = 0.5;
/** Shown only the promise, the writer must think it at least this likely to be a task. */
const SURE = 0.5;

/** The promises and votes that the minutes do not yet record. Over a whole passage the writer overlooks many. */
export function leadsOf(meeting: Meeting, body: Pick<Body, 'decisions' | 'actions'>): Lead[] {
  const all = meeting.lines.flatMap(({ sentences }) => sentences);
  return [...taskLeads(meeting, all, body), ...voteLeads(meeting, all, body)];
}

/** A writer that is not steered writes every kind of item, and only the kind that was looked for is kept. */
export function followedUp({ excerpt, range }: Lead, draft: Draft): Drafted {
  const items = draft.items.filter(
    ({ kind, confidence }) => kind === excerpt.only && (kind === 'decision' || confidence >= SURE),
  );
  return { range, isSecondLook: true, draft: { ...draft, items: items.slice(0, 1) } };
}

function taskLeads(meeting: Meeting, all: Sentence[], { actions }: Pick<Body, 'actions'>): Lead[] {
  if (meeting.language !== 'en') return [];
  const recorded = new Set(
    actions.flatMap(({ text, citations }) => {
      const [cited, { terms }] = [focus(meeting, text, citations), claimOf(meeting, text)];
      const bearings = bearingsOf(meeting, cited, terms);
      // Two promises in a row often share their verb.
      const isOnTask = (said: Sentence): boolean =>
        countShared(terms, said.terms) >= 2 || refersBack(meeting, said, terms);
      return cited.filter((said, at) => bearings[at]! >= LEAST_BEARING && isOnTask(said)).map(({ at }) => at);
    }),
  );
  const runs: { first: number; last: number }[] = [];
  for (const { at } of all.filter((said) => !recorded.has(said.at) && spot(meeting, said) >= WORTH_A_LOOK)) {
    const run = runs.at(-1);
    if (run && at - run.first <= TOGETHER) run.last = at;
    else runs.push({ first: at, last: at });
  }
  return runs.map(({ first, last }) => {
    const [start, end] = [reach(all, first, -1, CONTEXT.before), reach(all, last, 1, CONTEXT.after)];
    return leadOf(meeting, all.slice(start, end + 1), 'action');
  });
}

function voteLeads(meeting: Meeting, all: Sentence[], { decisions }: Pick<Body, 'decisions'>): Lead[] {
  const recorded = new Set(decisions.map(({ text, citations }) => voteBehind(meeting, text, citations)));
  return votesOf(meeting).flatMap((vote, at, votes) => {
    if (recorded.has(vote)) return [];
    const start = Math.max(reach(all, vote.motion.at, -1, CONTEXT.before), (votes[at - 1]?.outcome.at ?? -1) + 1);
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

function leadOf(meeting: Meeting, spoken: Sentence[], only: Excerpt['only']): Lead {
  const range = { start: spoken[0]!.line, end: spoken.at(-1)!.line + 1 };
  const sentences = spoken
    .map(({ line, speaker, text }) => ({ utterance: line, speaker, words: cleanWords(text, meeting.language) }))
    .filter(({ words }) => words.length > 0);
  return { range, excerpt: { sentences, owners: ownerCandidates(meeting, range), notes: 0, only } };
}
