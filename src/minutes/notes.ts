import type { Item, Topic } from '../core/types.ts';
import { capitalised } from '../transcript/words.ts';

const ATTRIBUTION = /^(.{1,80}? said )(?:that )?(?=the |an? |\p{Lu})/u;

/** What a note loses for each weightier one of its topic, so that a long demo leaves room for the rest. */
const CROWDING = 0.15;

/** Keeps `budget` notes, or one for each topic if that is more. The lightest go first. */
export function trimNotes(topics: readonly Topic[], budget: number, weight: (item: Item) => number): Topic[] {
  const spare = topics.flatMap(({ notes }) =>
    notes
      .toSorted((a, b) => weight(b) - weight(a))
      .map((note, place) => ({ note, claim: weight(note) - CROWDING * place }))
      .slice(1),
  );
  const kept = Math.max(0, budget - topics.length);
  const cut = new Set(
    spare
      .sort((a, b) => b.claim - a.claim)
      .slice(kept)
      .map(({ note }) => note),
  );
  return topics.map(({ title, notes }) => ({ title, notes: notes.filter((note) => !cut.has(note)) }));
}

/** In a run of notes that all open with "Ana said", only the first needs to. */
export function withoutRepeatedAttribution({ title, notes }: Topic): Topic {
  const shorter = notes.map((note, at) => {
    const [opening, attribution] = ATTRIBUTION.exec(note.text) ?? [];
    if (!opening || !attribution || !notes[at - 1]?.text.startsWith(attribution)) return note;
    const rest = note.text.slice(opening.length);
    // "He" would be left with nobody to refer to, and "and that" with no verb.
    if (/\b(?:he|she|his|her|him|and that)\b/.test(rest)) return note;
    return { ...note, text: capitalised(rest) };
  });
  return { title, notes: shorter };
}
