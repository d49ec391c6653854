import type { Random } from '../core/random.ts';
import type { LabelledItem, Passage } from './passages.ts';

export const CORRUPTIONS = [
  'strangerName',
  'otherSpeaker',
  'number',
  'negationAdded',
  'negationRemoved',
  'otherPassage',
] as const;
export type Corruption = (typeof CORRUPTIONS)[number];

const speakersOf = ({ lines }: Passage) => [...new Set(lines.flatMap(({ speaker }) => speaker ?? []))];

/** A labelled sentence made false in one way, or null where it offers nothing to change. */
export function corrupt(
  kind: Corruption,
  { text, lines }: LabelledItem,
  passage: Passage,
  all: readonly Passage[],
  random: Random,
): string | null {
  const pick = <T>(options: readonly T[]): T | undefined => options[Math.floor(random() * options.length)];
  const changed = (result: string) => (result === text ? null : result);
  const speakers = speakersOf(passage);
  const swapSpeaker = (options: string[]) => {
    const [name, other] = [speakers.find((speaker) => text.includes(speaker)), pick(options)];
    return name && other ? text.replace(name, other) : null;
  };
  switch (kind) {
    case 'strangerName':
      return swapSpeaker(speakersOf(pick(all)!).filter((name) => !speakers.includes(name)));
    case 'otherSpeaker':
      return swapSpeaker(
        speakers.filter((name) => !text.includes(name) && lines.every((at) => passage.lines[at]!.speaker !== name)),
      );
    case 'number':
      return changed(text.replace(/\d+/, (digits) => String(Number(digits) + 1 + Math.floor(random() * 9))));
    case 'negationAdded':
      if (/\b(?:not|no|never|cannot)\b|n't/.test(text)) return null;
      return changed(text.replace(/\b(?:will|is|are|was|were|should|can|must)\b/, '$& not'));
    case 'negationRemoved':
      return changed(text.replace(/ (?:not|never)\b|(?<=\bcan)not\b/, ''));
    case 'otherPassage':
      return pick(pick(all.filter((other) => other !== passage))?.items ?? [])?.text ?? null;
  }
}
