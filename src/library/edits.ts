import * as z from 'zod';
import { checked } from '../core/checked.ts';
import { InputError } from '../core/errors.ts';
import type { Action, Item, Minutes } from '../core/types.ts';
import { MOST_CITATIONS } from '../evidence/cite.ts';
import { dateOf } from '../evidence/times.ts';
import { correctMinutes } from '../render/correct.ts';
import { renameSpeaker, renameSpeakers } from '../transcript/corrections.ts';
import { tidy } from '../transcript/words.ts';
import { type Contents, speakersOf, type Trace } from './contents.ts';
import { type Entry, entriesOf, isAction, withEntries, withInserted } from './entries.ts';
import { traceOf } from './rerun.ts';
import { type ItemChange, type NewItem, SECTIONS } from './types.ts';

const line = (longest: number): z.ZodType<string> => z.string().overwrite(tidy).max(longest);
const name = line(200);
const someText = (text: z.ZodType<string>): z.ZodType<string> => text.refine(Boolean, 'expected some text');
const orNone = name.nullable().transform((text) => text || null);

const changeSchema = z.object({
  text: someText(line(5000)).optional(),
  owner: orNone.optional(),
  due: orNone.optional(),
  dueDate: z.iso.date('expected a date such as 2025-03-11').nullable().optional(),
});
const newItemSchema = changeSchema.extend({ kind: z.enum(SECTIONS), citations: z.array(z.int().nonnegative()) });

export function correctItem(contents: Contents, id: string, change: ItemChange): Contents {
  return withCopies(contents, id).reduce((edited, each) => correctOne(edited, each, change), contents);
}

export function deleteItem(contents: Contents, id: string): Contents {
  return withCopies(contents, id).reduce(deleteOne, contents);
}

/** The summary repeats decisions and notes word for word, and must not go on saying what the user has put right. */
function withCopies(contents: Contents, id: string): string[] {
  const { minutes, entry } = find(contents, id);
  const copies = entry.kind === 'action' ? [] : minutes.summary.filter(({ text }) => text === entry.item.text);
  return entry.kind === 'summary' ? [id] : [id, ...copies.map((copy) => copy.id)];
}

function correctOne(contents: Contents, id: string, change: ItemChange): Contents {
  const { minutes, entries, entry } = find(contents, id);
  const item = changed(entry.item, checked(changeSchema, change), minutes);
  // Saving a form that was not touched is no edit.
  if (JSON.stringify(item) === JSON.stringify(entry.item)) return contents;
  const corrected: Entry = { ...entry, item: { ...item, origin: 'user' } };
  return {
    ...contents,
    minutes: withEntries(minutes, entries.with(entries.indexOf(entry), corrected)),
    traces: withTrace(contents.traces, entry, false),
  };
}

function deleteOne(contents: Contents, id: string): Contents {
  const { minutes, entries, entry } = find(contents, id);
  return {
    ...contents,
    minutes: withEntries(minutes, entries.toSpliced(entries.indexOf(entry), 1)),
    traces: withTrace(contents.traces, entry, true),
  };
}

export function addItem(contents: Contents, input: NewItem): Contents {
  const minutes = minutesOf(contents);
  const { kind, citations, ...change } = checked(newItemSchema, input);
  const selected = [...new Set(citations)];
  const speech = selected.map((index) => {
    const utterance = contents.transcript.utterances[index];
    if (!utterance) throw new InputError(`The meeting has no utterance ${index}.`);
    return utterance.text;
  });
  const lastNumber = contents.lastNumber + 1;
  const blank: Item = {
    id: `${kind[0]}${lastNumber}`,
    text: '',
    citations: selected.slice(0, MOST_CITATIONS),
    origin: 'user',
  };
  const item = changed(
    kind === 'action' ? { ...blank, owner: null, due: null, dueDate: null, done: false } : blank,
    checked(changeSchema, { ...change, text: change.text ?? speech.join(' ') }),
    minutes,
  );
  return { ...contents, lastNumber, minutes: withEntries(minutes, withInserted(entriesOf(minutes), { kind, item })) };
}

/** The sentence keeps its origin: only a user ever sets `done`, and a quotation must stay marked as one. */
export function tickAction(contents: Contents, id: string, done: boolean): Contents {
  const { minutes, entries, entry } = find(contents, id);
  if (entry.kind !== 'action') throw new InputError('Only an action can be ticked off.');
  const ticked = { ...entry, item: { ...entry.item, done: checked(z.boolean(), done) } };
  return { ...contents, minutes: withEntries(minutes, entries.with(entries.indexOf(entry), ticked)) };
}

export function renameIn(contents: Contents, from: string, to: string): Contents {
  const known = speakersOf(contents.transcript);
  const owners = contents.minutes?.actions.map(({ owner }) => owner) ?? [];
  if (![...known, ...owners].includes(from)) throw new InputError(`No speaker is called "${from}".`);
  // The others are named too, or a label that differs only in case would be renamed with this one.
  const speakers = { ...Object.fromEntries(known.map((label) => [label, label])), [from]: checked(someText(name), to) };
  const minutes = contents.minutes && correctMinutes(contents.minutes, { speakers });
  const { attendees } = contents.transcript;
  const rename = (label: string): string => renameSpeaker(label, speakers);
  return {
    ...contents,
    minutes,
    transcript: {
      ...renameSpeakers(contents.transcript, speakers),
      ...(attendees && { attendees: [...new Set(attendees.map(rename))] }),
    },
    traces: contents.traces.map((trace) => ({ ...trace, owner: trace.owner && rename(trace.owner) })),
  };
}

function changed(item: Item | Action, change: ItemChange, minutes: Minutes): Item | Action {
  const { text = item.text } = change;
  if (!isAction(item)) {
    if (change.owner || change.due || change.dueDate)
      throw new InputError('Only an action has an owner or a deadline.');
    return { ...item, text };
  }
  const { owner = item.owner, due = item.due } = change;
  const { dueDate = due === item.due ? item.dueDate : dayOf(due, minutes) } = change;
  return { ...item, text, owner, due, dueDate };
}

function dayOf(due: string | null, { transcript: { date }, language = 'en' }: Minutes): string | null {
  return z.iso.date().safeParse(due).data ?? (due && date && dateOf(due, date, language));
}

function minutesOf({ minutes }: Contents): Minutes {
  if (!minutes) throw new InputError('This meeting has no minutes yet.');
  return minutes;
}

function find(contents: Contents, id: string): { minutes: Minutes; entries: Entry[]; entry: Entry } {
  const minutes = minutesOf(contents);
  const entries = entriesOf(minutes);
  const entry = entries.find(({ item }) => item.id === id);
  if (!entry) throw new InputError(`The minutes have no item "${id}".`);
  return { minutes, entries, entry };
}

/** An item's first trace is kept, as it has the model's words. One that the user added has none. */
function withTrace(traces: Trace[], entry: Entry, deleted: boolean): Trace[] {
  const earlier = traces.find(({ id }) => id === entry.item.id);
  if (!earlier && entry.item.origin === 'user') return traces;
  return [...traces.filter((trace) => trace !== earlier), { ...(earlier ?? traceOf(entry)), deleted }];
}
