import type { Minutes, Transcript } from '../core/types.ts';
import { correctMinutes } from '../render/correct.ts';
import { countShared, overlap, plainSpeech, termsOf } from '../transcript/terms.ts';
import type { Contents, Trace } from './contents.ts';
import { type Entry, entriesOf, isAction, withEntries, withInserted } from './entries.ts';

export function traceOf({ kind, item }: Entry): Trace {
  const { id, text, citations } = item;
  return { id, kind, text, citations, owner: isAction(item) ? item.owner : null, deleted: false };
}

/**
 * Takes in the minutes of a run. What the user corrected, added or ticked stays word for word, in place of the run's
 * version of it, and what the user deleted stays out. An item that both runs found keeps its id.
 */
export function withRun(contents: Contents, run: Minutes): Contents {
  const { transcript, traces } = contents;
  const minutes = correctMinutes(run, { speakers: namesNow(run.transcript, transcript) });
  const before = contents.minutes ? entriesOf(contents.minutes) : [];
  const kept = new Map(before.filter(isUsers).map((entry) => [entry.item.id, entry]));
  const traced = new Set(traces.map(({ id }) => id));
  const deleted = new Set(traces.filter((trace) => trace.deleted).map(({ id }) => id));

  // Untouched items are paired too, so that an edit cannot claim its neighbour from the same sentence.
  const known = [...traces, ...before.map(traceOf)];
  const fresh = entriesOf(minutes);
  const earlierIds = pair(known, fresh, minutes);

  let lastNumber = fresh.reduce((most, { item }) => Math.max(most, numberIn(item.id)), contents.lastNumber);
  const ownIds = new Set(contents.minutes ? [] : fresh.map(({ item }) => item.id));
  const entries = fresh.flatMap((entry): Entry[] => {
    const id =
      earlierIds.get(entry) ?? (ownIds.delete(entry.item.id) ? entry.item.id : `${entry.kind[0]}${++lastNumber}`);
    return deleted.has(id) ? [] : [{ ...entry, item: kept.get(id)?.item ?? { ...entry.item, id } }];
  });
  const found = new Set(earlierIds.values());
  const missed = [...kept.values()].filter(({ item }) => !found.has(item.id));
  const gone = before.filter(({ item }) => ![found, kept, traced].some((ids) => ids.has(item.id)));
  const warnings = [...new Set([...contents.warnings, ...minutes.warnings])];
  return {
    ...contents,
    lastNumber,
    traces: [...traces, ...gone.map(traceOf)],
    minutes: withEntries({ ...minutes, transcript, warnings }, missed.reduce(withInserted, entries)),
  };
}

const isUsers = ({ item }: Entry): boolean => item.origin === 'user' || (isAction(item) && item.done);

const numberIn = (id: string): number => Number(/(?<!\d)\d{1,9}$/.exec(id)?.[0] ?? 0);

/** What the run's speakers are called in the library, where they may have been renamed while it ran. */
function namesNow(then: Transcript, now: Transcript): Record<string, string> {
  const names = new Map<string, string>();
  then.utterances.forEach(({ speaker }, index) => {
    if (speaker === null) return;
    const name = now.utterances[index]?.speaker ?? speaker;
    // A label that now covers several people cannot be given to one of them.
    names.set(speaker, (names.get(speaker) ?? name) === name ? name : speaker);
  });
  return Object.fromEntries(names);
}

/** Gives each fresh entry the id of the known item that it restates, the likest pairs first. */
function pair(known: Trace[], fresh: Entry[], { transcript, language = 'en' }: Minutes): Map<Entry, string> {
  const termsIn = (text: string): Set<string> => new Set(termsOf(plainSpeech(text, language), language));
  const describe = (trace: Trace): Described => {
    const terms = termsIn(trace.text);
    const speech = trace.citations.map((index) => transcript.utterances[index]!.text).join(' ');
    return { ...trace, terms, echoes: countShared(terms, termsIn(speech)) };
  };
  const earlier = known.map(describe);
  const candidates = fresh.flatMap((entry) => {
    const own = describe(traceOf(entry));
    // Saved minutes may bring edits of their own, which no other wording may replace.
    const rivals = entry.item.origin === 'user' ? earlier.filter(({ text }) => text === own.text) : earlier;
    return rivals.map((old) => ({ entry, id: old.id, score: likeness(old, own) })).filter(({ score }) => score > 0);
  });
  const ids = new Map<Entry, string>();
  const taken = new Set<string>();
  for (const { entry, id } of candidates.sort((a, b) => b.score - a.score)) {
    if (ids.has(entry) || taken.has(id)) continue;
    ids.set(entry, id);
    taken.add(id);
  }
  return ids;
}

/** `echoes` counts the terms that the item takes from its speech. */
type Described = Trace & { terms: Set<string>; echoes: number };

/** Above 0 for two items of one kind that rest on the same speech. */
function likeness(a: Described, b: Described): number {
  if (a.kind !== b.kind) return 0;
  const speech = overlap(new Set(a.citations), new Set(b.citations));
  if (speech === 0) return a.text === b.text && a.citations.length + b.citations.length === 0 ? 1 : 0;
  const words = overlap(a.terms, b.terms);
  // Each repeats words of the speech, and none the same: they tell of different parts of it.
  if (words === 0 && Math.min(a.echoes, b.echoes) >= 2) return 0;
  const otherOwner = a.owner !== null && b.owner !== null && a.owner !== b.owner;
  const sameCore = speech === 1 || a.citations[0] === b.citations[0];
  // One "Sure" may accept two tasks, and one sentence may hand out two.
  if (words < (sameCore && !otherOwner ? 0 : ENOUGH_WORDS)) return 0;
  return speech + 2 * words + (otherOwner ? 0 : 0.5);
}

/** The overlap of wording that makes up for a doubt about the speech or the owner. */
const ENOUGH_WORDS = 0.3;
