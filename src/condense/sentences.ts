import type { Sentence } from '../transcript/clean.ts';
import type { Place } from './windows.ts';

/** A reply this short means nothing alone, so it stays or goes with the sentence that it answers. */
const SHORT_REPLY = 3;
/** How much the anchors of the two neighbours count: a sentence is often needed to understand the next. */
const NEIGHBOUR_WEIGHT = 0.25;

/**
 * The paper's hard truncation: keeps, in order, the sentences richest in anchors that fit in `budget` words.
 * Those that are `essential` are kept first, even beyond the budget.
 */
export function keepAnchorRich(
  sentences: readonly Sentence[],
  anchors: readonly Place[],
  budget: number,
  essential: (sentence: Sentence) => boolean = () => false,
): Sentence[] {
  const held = new Array<number>(sentences.length).fill(0);
  for (const { sentence } of anchors) held[sentence]!++;

  const units: { sentences: Sentence[]; words: number; anchors: number }[] = [];
  for (const [index, sentence] of sentences.entries()) {
    if (index === 0 || sentence.words.length > SHORT_REPLY) units.push({ sentences: [], words: 0, anchors: 0 });
    const unit = units.at(-1)!;
    unit.sentences.push(sentence);
    unit.words += sentence.words.length;
    unit.anchors += held[index]!;
  }
  const density = (at: number): number => (units[at] ? units[at].anchors / units[at].words : 0);
  const ranked = units
    .map((unit, at) => ({
      unit,
      essential: unit.sentences.some(essential),
      worth: density(at) + NEIGHBOUR_WEIGHT * (density(at - 1) + density(at + 1)),
    }))
    .sort((a, b) => +b.essential - +a.essential || b.worth - a.worth || b.unit.words - a.unit.words);

  const kept = new Set<(typeof units)[number]>();
  let words = 0;
  for (const { unit, essential } of ranked) {
    if (!essential && words + unit.words > budget) continue;
    kept.add(unit);
    words += unit.words;
  }
  return units.filter((unit) => kept.has(unit)).flatMap((unit) => unit.sentences);
}
