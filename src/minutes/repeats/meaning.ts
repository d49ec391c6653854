import type { Task } from '../../core/progress.ts';
import type { Action, Item } from '../../core/types.ts';
import { MOST_CITATIONS } from '../../evidence/cite.ts';
import { type Checker, repeatQuestion } from '../../evidence/meaning.ts';
import { claimOf, detailsOf, type Meeting } from '../../evidence/meeting.ts';
import { countShared, overlap } from '../../transcript/terms.ts';
import type { Body } from '../assemble.ts';
import { haveOtherOwners } from './words.ts';

// One thing in two wordings, which shared words alone do not tell from two things on one subject.

/** The checker's log odds from which a line is a repeat: docs/benchmarks.md. */
const IS_REPEAT = 0;
/** The checker is asked only about lines with this overlap of terms (Dice), and only about the likest few. */
const LEAST_OVERLAP = 0.15;
const MOST_RIVALS = 3;

/** The log odds that `line` would read as a repeat of `printed`. */
type Judge = (printed: Item, line: Item) => Promise<number>;

/** The minutes with each task, problem and note said once. Decisions are left alone, since like motions differ in one word. */
export async function withoutRepeats(meeting: Meeting, body: Body, checker: Checker, { signal }: Task): Promise<Body> {
  if (!checker.isTuned) return body;
  const repeats: Judge = (printed, line) => {
    signal?.throwIfAborted();
    return checker.follows(...repeatQuestion(printed.text, line.text));
  };
  const actions = await saidOnce(meeting, body.actions, repeats, oneTask);
  const problems = await saidOnce(meeting, body.problems, repeats, (fuller) => fuller);
  const outcomes = [...body.decisions, ...actions, ...problems];
  const news: Item[] = [];
  for (const note of body.topics.flatMap(({ notes }) => notes)) {
    const odds: number[] = [];
    for (const outcome of rivalsOf(meeting, note, outcomes)) odds.push(await repeats(outcome, note));
    if (Math.max(...odds) < IS_REPEAT) news.push(note);
  }
  const kept = await saidOnce(meeting, news, repeats, (fuller) => fuller);
  const ids = new Map(news.filter((note) => kept.includes(note)).map((note, at) => [note, `n${at + 1}`]));
  const topics = body.topics.map(({ title, notes }) => ({
    title,
    notes: notes.filter((note) => ids.has(note)).map((note) => ({ ...note, id: ids.get(note)! })),
  }));
  return {
    ...body,
    actions: actions.map((action, at) => ({ ...action, id: `a${at + 1}` })),
    problems: problems.map((problem, at) => ({ ...problem, id: `p${at + 1}` })),
    topics: topics.filter(({ notes }) => notes.length > 0),
  };
}

/** `joined` makes one item of two that say the same, or nothing if both must stay. */
async function saidOnce<T extends Item>(
  meeting: Meeting,
  items: readonly T[],
  repeats: Judge,
  joined: (fuller: T, other: T) => T | undefined,
): Promise<T[]> {
  const kept: T[] = [];
  const isAbsorbed = async (item: T): Promise<boolean> => {
    for (const rival of rivalsOf(meeting, item, kept)) {
      const [ofItem, ofRival] = [await repeats(rival, item), await repeats(item, rival)];
      if (Math.max(ofItem, ofRival) < IS_REPEAT) continue;
      const one = ofItem >= ofRival ? joined(rival, item) : joined(item, rival);
      if (!one) continue;
      kept[kept.indexOf(rival)] = one;
      return true;
    }
    return false;
  };
  for (const item of items) if (!(await isAbsorbed(item))) kept.push(item);
  return kept;
}

/** The others that are likest an item, but for those where each has a name or a figure of its own. */
function rivalsOf<T extends Item>(meeting: Meeting, item: Item, others: readonly T[]): T[] {
  const own = claimOf(meeting, item.text);
  const ours = new Set(detailsOf(own));
  return others
    .flatMap((other) => {
      const claim = claimOf(meeting, other.text);
      const theirs = new Set(detailsOf(claim));
      const shared = overlap(own.terms, claim.terms);
      const isOther = countShared(ours, theirs) < Math.min(ours.size, theirs.size);
      return shared >= LEAST_OVERLAP && !isOther ? { other, shared } : [];
    })
    .sort((a, b) => b.shared - a.shared)
    .slice(0, MOST_RIVALS)
    .map(({ other }) => other);
}

/** No wording gets an owner or a deadline from the other, so a wrong merge loses a task but never misassigns one. */
function oneTask(fuller: Action, other: Action): Action | undefined {
  const differs = haveOtherOwners(fuller, other) || (fuller.due && other.due && fuller.due !== other.due);
  const lacks = (task: Action, beside: Action): boolean =>
    !!((beside.owner && !task.owner) || (beside.due && !task.due));
  if (differs || (lacks(fuller, other) && lacks(other, fuller))) return undefined;
  const [kept, lost] = lacks(fuller, other) ? [other, fuller] : [fuller, other];
  return { ...kept, citations: [...new Set([...kept.citations, ...lost.citations])].slice(0, MOST_CITATIONS) };
}
