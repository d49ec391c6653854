import type { Item } from '../core/types.ts';
import { bearingsOf, focus, LEAST_BEARING, refersBack } from '../evidence/focus.ts';
import { type Meeting, ownerCandidates, type Range } from '../evidence/index.ts';
import { claimOf, type Sentence, says } from '../evidence/meeting.ts';
import { timePhrases } from '../evidence/times.ts';
import { voteBehind, votesOf } from '../evidence/votes.ts';
import { cleanWords } from '../transcript/clean.ts';
import { countShared } from '../transcript/terms.ts';
import type { Draft, DraftItem, Excerpt } from '../writers/writer.ts';
import type { Body, Drafted } from './assemble.ts';

/** A few sentences that the writer is to look at again, the utterances that hold them, and those that the spotter heard. */
export type Lead = { excerpt: Excerpt; range: Range; spotted: Sentence[] };

/** A sentence is followed up from this probability. */
const WORTH_A_LOOK = 0.5;
/** The words of context. What a task or a motion is about has usually been said just before. */
const CONTEXT = { before: 70, after: 12, motion: 40 };
/** Spotted sentences this far apart may be one remark. */
const TOGETHER = 2;
/** A sentence with no more terms than this leans on its neighbour. */
const FEW_TERMS = 2;
/** Shown only the promise, the writer must think it at least this likely to be a task. */
const SURE = 0.85;

/** The tasks, and apart from them the votes, that the minutes do not yet record. Over a whole passage the writer overlooks many. */
export function leadsOf(meeting: Meeting, body: Pick<Body, 'decisions' | 'actions'>): Lead[][] {
  const all = meeting.lines.flatMap(({ sentences }) => sentences);
  // A task that could only be quoted gets another chance to be put in plain words.
  const worded = body.actions.filter(({ origin }) => origin === 'model');
  const tasks = remarksOf(meeting, unrecorded(meeting, all, worded)).map((spotted) => {
    const start = reach(all, spotted[0]!.at, -1, CONTEXT.before);
    const end = reach(all, spotted.at(-1)!.at, 1, CONTEXT.after);
    return leadOf(meeting, all.slice(start, end + 1), 'action', spotted);
  });
  return [tasks, voteLeads(meeting, all, body)];
}

/** A writer that is not steered writes every kind of item, and only the kind that was looked for is kept. */
export function followedUp(meeting: Meeting, { excerpt, range, spotted }: Lead, draft: Draft): Drafted {
  const [item] = draft.items.filter(({ kind }) => kind === excerpt.only);
  const items = !item ? [] : item.kind === 'action' ? ofRemark(meeting, item, spotted) : [item];
  return { range, isSecondLook: true, draft: { ...draft, items } };
}

/** The task with the sentences that take it on, or nothing if the writer doubts it or took it from the speech around them. */
function ofRemark(meeting: Meeting, item: DraftItem, spotted: Sentence[]): DraftItem[] {
  const { terms } = claimOf(meeting, item.text);
  const sentences = spotted.filter((said) => isOnTask(meeting, said, terms));
  // A server gives no probabilities.
  const isDoubted = item.sureness !== undefined && item.confidence < SURE;
  if (sentences.length === 0 || isDoubted) return [];
  const said = sentences.map(({ text }) => text).join(' ');
  const times = timePhrases(said, 'en').map(({ words }) => words);
  const text = times.reduce((rest, time) => rest.replace(time, ''), said);
  // A time in the remark stands for the writer's proposal of a deadline, unless it is the task's own: "Move it to Friday".
  const due = times.findLast((time) => !/^(?:for|from|until) /.test(time) && !said.includes(` to ${time}`));
  return [{ ...item, due: item.due ?? due, remark: { text, sentences } }];
}

/** Two promises in a row often share their verb, so one shared term is not enough. */
function isOnTask(meeting: Meeting, said: Sentence, task: ReadonlySet<string>): boolean {
  return countShared(task, said.terms) >= 2 || refersBack(meeting, said, task);
}

function unrecorded(meeting: Meeting, sentences: Sentence[], items: Item[]): Sentence[] {
  const recorded = new Set(
    items.flatMap(({ text, citations }) => {
      const [cited, { terms }] = [focus(meeting, text, citations), claimOf(meeting, text)];
      const bearings = bearingsOf(meeting, cited, terms);
      return cited
        .filter((said, at) => bearings[at]! >= LEAST_BEARING && isOnTask(meeting, said, terms))
        .map(({ at }) => at);
    }),
  );
  // A recogniser that hears silence can print one promise hundreds of times.
  return sentences.filter(
    ({ at, text }) =>
      !recorded.has(at) && text !== sentences[at - 1]?.text && (meeting.spots?.[at]?.action ?? 0) >= WORTH_A_LOOK,
  );
}

/** A request and its answer are one remark. Two full promises are two, and so are a promise and the reply to it. */
function remarksOf(meeting: Meeting, spotted: Sentence[]): Sentence[][] {
  const remarks: Sentence[][] = [];
  for (const said of spotted) {
    const [first, last] = [remarks.at(-1)?.[0], remarks.at(-1)?.at(-1)];
    const goesOn =
      first &&
      last &&
      said.at - first.at <= TOGETHER &&
      (said.speaker === last.speaker
        ? Math.min(said.terms.size, last.terms.size) <= FEW_TERMS
        : !says(meeting, last, 'promise') && (says(meeting, last, 'request') || said.terms.size <= FEW_TERMS));
    if (goesOn) remarks.at(-1)!.push(said);
    else remarks.push([said]);
  }
  return remarks;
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

function leadOf(meeting: Meeting, spoken: Sentence[], only: Excerpt['only'], spotted: Sentence[] = []): Lead {
  const range = { start: spoken[0]!.line, end: spoken.at(-1)!.line + 1 };
  const sentences = spoken
    .map(({ line, speaker, text }) => ({ utterance: line, speaker, words: cleanWords(text, meeting.language) }))
    .filter(({ words }) => words.length > 0);
  const remark = only === 'action' ? spotted.flatMap(({ text }) => cleanWords(text)).join(' ') : undefined;
  return { range, spotted, excerpt: { sentences, owners: ownerCandidates(meeting, range), notes: 0, only, remark } };
}
