import { InputError } from '../core/errors.ts';
import type { Transcript } from '../core/types.ts';
import { plainWords, tidy } from './words.ts';

/** What is wrong, and what it should be. */
export type Corrections = Record<string, string>;

/** The new label for a speaker or an owner. Case matters only where it tells two entries apart. */
export function renameSpeaker(label: string, speakers: Corrections): string {
  const entries = Object.entries(speakers).map(([from, to]) => [tidy(from), tidy(to)] as const);
  const entry =
    entries.find(([from]) => from === label) ?? entries.find(([from]) => from.toLowerCase() === label.toLowerCase());
  return entry?.[1] || label;
}

/** Renames speakers, all at once, so two may swap. Giving two the same name merges them; indexes do not change. */
export function renameSpeakers(transcript: Transcript, speakers: Corrections): Transcript {
  const names = new Map(speakersOf(transcript).map((label) => [label, renameSpeaker(label, speakers)]));
  const utterances = transcript.utterances.map((each) => ({
    ...each,
    speaker: each.speaker === null ? null : names.get(each.speaker)!,
  }));
  return { ...transcript, utterances };
}

/** A warning for each rename that matches nobody, which is usually a typing mistake. */
export function unmatchedSpeakers(transcript: Transcript, speakers: Corrections): string[] {
  const labels = speakersOf(transcript);
  const known =
    labels.length > 0 ? `The speakers are: ${labels.slice(0, 30).join('; ')}.` : 'The transcript names no speakers.';
  return Object.keys(speakers)
    .filter((from) => !labels.some((label) => label.toLowerCase() === tidy(from).toLowerCase()))
    .map((from) => `No speaker is called "${from}". ${known}`);
}

/** Replaces whole words and phrases in any case, the longest first. A replacement is never replaced again. */
export function replaceWords(text: string, replacements: Corrections): string {
  return wordReplacer(replacements)(text);
}

/** `replaceWords` prepared once, for many texts. */
export function wordReplacer(replacements: Corrections): (text: string) => string {
  const key = (phrase: string): string => tidy(phrase).toLowerCase().replaceAll('’', "'");
  const table = new Map(Object.entries(replacements).map(([from, to]) => [key(from), to]));
  table.delete('');
  if (table.size === 0) return (text) => text;
  const phrases = [...table.keys()]
    .sort((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll("'", "['’]"));
  // `don` is not a word of `don't`, but `Ana` is one of `Ana's`.
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${phrases.join('|')})(?![\p{L}\p{N}]|['’]t\b)`, 'giu');
  return (text) => text.replace(pattern, (found) => table.get(key(found)) ?? found);
}

/** Reads entries of the form `wrong=right`. `origin` names the option or file in messages. */
export function parseCorrections(entries: string[], origin: string): Corrections {
  return Object.fromEntries(
    entries.map((entry) => {
      const at = entry.search(/=|->|\t/);
      const [from, to] = [tidy(entry.slice(0, Math.max(at, 0))), tidy(entry.slice(at).replace(/^(?:=>?|->)/, ''))];
      if (!from || !to) throw new InputError(`${origin} needs the form "old=new", not "${entry.slice(0, 80)}".`);
      return [from, to];
    }),
  );
}

/** Renames that give speakers the roll's spelling, where the two differ only in case, accents, order or separators. */
export function spellingsFromRoll(transcript: Transcript, roll: string[]): Corrections {
  const key = (name: string): string => plainWords(name).sort().join(' ');
  const names = roll.map((name) => ({ name, key: key(name) }));
  return Object.fromEntries(
    speakersOf(transcript).flatMap((label) => {
      const own = key(label);
      const matches = names.filter((each) => each.key === own);
      return matches.length === 1 ? [[label, matches[0]!.name]] : [];
    }),
  );
}

function speakersOf({ utterances }: Transcript): string[] {
  return [...new Set(utterances.flatMap(({ speaker }) => speaker ?? []))];
}
