import { type Random, shuffled } from '../core/random.ts';
import type { Passage } from '../eval/passages.ts';
import { OFFICES } from '../evidence/people.ts';
import { fold } from '../transcript/terms.ts';
import { capitalised } from '../transcript/words.ts';

const NAME = /\p{Lu}\p{Ll}+/gu;

/** The words of a passage's speaker labels that name a person. QMSum's labels are mostly roles. */
export function namesIn({ source, lines }: Passage): string[] {
  if (source.startsWith('qmsum')) return [];
  const names = new Set(lines.flatMap(({ speaker }) => speaker?.match(NAME) ?? []));
  // "Will" and "Mark" are also words, and swapping those would garble the speech.
  const words = new Set(lines.flatMap(({ text }) => text.match(/\p{L}+/gu) ?? []));
  return [...names].filter((name) => !OFFICES.has(fold(name)) && !words.has(name.toLowerCase()));
}

/** Gives the speakers other names throughout. A few speak in many passages, and a model would learn to name them anywhere. */
export function swapNames(passage: Passage, pool: readonly string[], random: Random): Passage {
  const names = namesIn(passage);
  const others = shuffled(pool, random);
  const swap = (text: string): string => text.replace(NAME, (name) => others[names.indexOf(name)] ?? name);
  return {
    ...passage,
    topic: swap(passage.topic),
    lines: passage.lines.map(({ speaker, text }) => ({ speaker: speaker && swap(speaker), text: swap(text) })),
    items: passage.items.map((item) => ({ ...item, text: swap(item.text), owner: item.owner && swap(item.owner) })),
  };
}

/** The passage as captions would give it, with no speaker labels. What a speaker said or took on becomes someone's. */
export function withoutSpeakers(passage: Passage): Passage {
  const labels = [...new Set(passage.lines.flatMap(({ speaker }) => speaker ?? []))].sort(
    (a, b) => b.length - a.length,
  );
  const unnamed = (text: string): string =>
    capitalised(labels.reduce((rest, label) => rest.replaceAll(label, 'someone'), text));
  return {
    ...passage,
    lines: passage.lines.map(({ text }) => ({ speaker: null, text })),
    items: passage.items.map((item) => ({
      ...item,
      text: unnamed(item.text),
      owner: item.owner && labels.includes(item.owner) ? null : item.owner,
    })),
  };
}
