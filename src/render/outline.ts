import { InputError } from '../core/errors.ts';
import type { Action, Item, Language, Minutes, Transcript, Utterance } from '../core/types.ts';
import { citationText, type Line, lineOf } from './citations.ts';
import type { RenderOptions } from './options.ts';
import { PHRASES, type Phrases, quoted } from './phrases.ts';
import { plainLine } from './plain.ts';
import { recordingLinks } from './recording.ts';

export type Entry = {
  /** In quotation marks when it is a quotation. */
  text: string;
  /** What the reader must know of a sentence that is not the model's own. */
  mark: string | null;
  /** In the order they were said. */
  citations: Line[];
  /** The citations as text. */
  source: string | null;
};

export type ActionEntry = Entry &
  Pick<Action, 'owner' | 'due' | 'dueDate' | 'done'> & {
    /** The words that were said and the date they mean. */
    deadline: string | null;
  };

/**
 * Everything that any layout shows, worded and made of plain lines. It holds no speech that the options
 * keep back. Templates see it as it is, so docs/output.md lists its fields.
 */
export type Outline = {
  language: Language;
  phrases: Phrases;
  title: string;
  date: string | null;
  length: string | null;
  /** The date in words, and the length. */
  when: string | null;
  people: { heading: string; names: string[]; list: string };
  summary: Entry[];
  decisions: Entry[];
  actions: ActionEntry[];
  problems: Entry[];
  /** `empty` is what to say where there are no notes. */
  topics: { title: string; notes: Entry[]; empty: string }[];
  /** How many sentences were left out, and the warnings. */
  remarks: string[];
  /** The cited lines, or the whole transcript. */
  speech: { heading: string; whole: boolean; lines: Line[] };
};

/** The paper's method knows only English. */
const NOT_LOOKED_FOR = { noDecisions: 'Not looked for.', noActions: 'Not looked for.', noProblems: 'Not looked for.' };

export function outlineOf(minutes: Minutes, options: RenderOptions): Outline {
  const { transcript, language = 'en' } = minutes;
  const { utterances, date } = transcript;
  const phrases = minutes.method === 'paper' ? { ...PHRASES[language], ...NOT_LOOKED_FOR } : PHRASES[language];
  const link = options.recording === undefined ? undefined : recordingLinks(options.recording);
  const cited = new Set<number>();

  function lineAt(index: number): Line {
    const utterance = utterances[index];
    if (!utterance) throw new InputError(`The minutes cite utterance ${index}, which their transcript does not have.`);
    return lineOf(utterance, index, phrases, link);
  }

  function entryOf({ text, origin, citations: indexes }: Item): Entry {
    const shown = options.citations === 'none' ? [] : ascending(indexes);
    for (const index of shown) cited.add(index);
    const citations = shown.map(lineAt);
    return {
      text: origin === 'quote' ? quoted(plainLine(text), phrases) : plainLine(text),
      mark: origin === 'model' ? null : phrases[origin],
      citations,
      source: citationText(citations) || null,
    };
  }

  function actionOf(action: Action): ActionEntry {
    const { dueDate, done } = action;
    const due = plainLine(action.due ?? '') || null;
    const day = dueDate && longDate(dueDate, phrases);
    const deadline = due && day && !due.includes(day) ? `${due} (${day})` : (due ?? day);
    return { ...entryOf(action), owner: plainLine(action.owner ?? '') || null, due, dueDate, deadline, done };
  }

  const sections = {
    summary: minutes.summary.map(entryOf),
    decisions: minutes.decisions.map(entryOf),
    actions: minutes.actions.map(actionOf),
    problems: minutes.problems.map(entryOf),
    topics: minutes.topics.map(({ title, notes, asked }) => ({
      title: plainLine(title),
      notes: notes.map(entryOf),
      empty: asked ? phrases.noAnswer : phrases.noNotes,
    })),
  };
  const length = lengthOf(utterances, phrases);
  const whole = options.withTranscript ?? false;
  return {
    language,
    phrases,
    title: plainLine(transcript.title ?? '') || phrases.minutes,
    date,
    length,
    when: [date && longDate(date, phrases), length].filter(Boolean).join(' · ') || null,
    people: peopleOf(transcript, phrases),
    ...sections,
    remarks: remarksOf(minutes, phrases),
    speech: {
      heading: whole ? phrases.transcript : phrases.citedSpeech,
      whole,
      lines: ascending(whole ? utterances.keys() : cited).map(lineAt),
    },
  };
}

function ascending(indexes: Iterable<number>): number[] {
  return [...new Set(indexes)].sort((a, b) => a - b);
}

function longDate(date: string, { locale }: Phrases): string {
  return new Date(date).toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' });
}

function lengthOf(utterances: Utterance[], { locale }: Phrases): string | null {
  const times = ascending(utterances.flatMap(({ start, end }) => [start, end]).filter((time) => time !== null));
  if (times.length < 2) return null;
  const minutes = Math.max(1, Math.round((times.at(-1)! - times[0]!) / 60));
  return Object.entries({ hour: Math.floor(minutes / 60), minute: minutes % 60 })
    .filter(([, count]) => count > 0)
    .map(([unit, count]) => count.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' }))
    .join(' ');
}

function peopleOf({ attendees = [], utterances }: Transcript, phrases: Phrases): Outline['people'] {
  const hasRoll = attendees.length > 0;
  const labels = hasRoll ? attendees : utterances.filter(({ chat }) => !chat).map(({ speaker }) => speaker ?? '');
  const names = [...new Set(labels)].map(plainLine).filter(Boolean);
  const separator = names.some((name) => name.includes(',')) ? '; ' : ', ';
  return { heading: hasRoll ? phrases.attendees : phrases.spoke, names, list: names.join(separator) };
}

function remarksOf({ dropped, warnings }: Minutes, phrases: Phrases): string[] {
  const leftOut = dropped === 1 ? phrases.droppedOne : phrases.droppedMany.replace('#', String(dropped));
  return [...(dropped > 0 ? [leftOut] : []), ...warnings.map(plainLine).filter(Boolean)];
}
