import type { Meeting, Range } from './meeting.ts';

/** The labelled passages that the writer is measured on run from 240 to 560 words. */
const WORDS = { usual: 470, most: 640 };
const LETTERS_IN_A_LONG_WORD = 8;
/** How many words on each side of a cut are compared. */
const REACH = 120;
/** Weights of what makes a cut bad, beside the likeness of its two sides, which is from 0 to 1. */
const PENALTY = { length: 1.2, beforeShortReply: 0.25, afterQuestion: 0.25, midSentence: 0.15 };

/** Cuts a meeting into passages of a few hundred words, where its vocabulary changes most. Linear in its length. */
export function cutIntoPassages({ lines }: Pick<Meeting, 'lines'>): Range[] {
  const before = [0];
  for (const { words, sentences } of lines) {
    // Pasted links and code have few words and many tokens.
    const letters = sentences.reduce((total, { text }) => total + text.length, 0);
    before.push(before.at(-1)! + Math.max(words.length, letters / LETTERS_IN_A_LONG_WORD, 1));
  }
  const costs = cutCosts(lines, before);

  // best[end] is the cheapest way to cut the first `end` utterances.
  const best = [{ cost: 0, start: 0 }];
  for (let end = 1; end <= lines.length; end++) {
    best[end] = { cost: Infinity, start: end - 1 };
    for (let start = end - 1; start >= 0; start--) {
      const words = before[end]! - before[start]!;
      if (words > WORDS.most && start < end - 1) break;
      const cost = best[start]!.cost + costs[start]! + PENALTY.length * (words / WORDS.usual - 1) ** 2;
      if (cost < best[end]!.cost) best[end] = { cost, start };
    }
  }
  const ranges: Range[] = [];
  for (let end = lines.length; end > 0; end = best[end]!.start) ranges.push({ start: best[end]!.start, end });
  return ranges.reverse();
}

/** The cost of a cut just before each utterance. */
function cutCosts(lines: Meeting['lines'], before: number[]): number[] {
  const spread = new Map<string, number>();
  for (const { terms } of lines) for (const term of terms) spread.set(term, (spread.get(term) ?? 0) + 1);
  const side = (cut: number, step: 1 | -1): Set<string> => {
    const terms = new Set<string>();
    for (let at = step > 0 ? cut : cut - 1; lines[at]; at += step) {
      for (const term of lines[at]!.terms) terms.add(term);
      if (Math.abs(before[step > 0 ? at + 1 : at]! - before[cut]!) >= REACH) break;
    }
    return terms;
  };
  const weight = (terms: Iterable<string>): number =>
    [...terms].reduce((total, term) => total + Math.log(1 + lines.length / spread.get(term)!) ** 2, 0);

  return lines.map((line, cut) => {
    if (cut === 0) return 0;
    const [left, right] = [side(cut, -1), side(cut, 1)];
    const likeness =
      weight([...left].filter((term) => right.has(term))) / (Math.sqrt(weight(left) * weight(right)) || 1);
    const last = lines[cut - 1]!.sentences.at(-1)?.text ?? '';
    // A request must stay with the "Sure" that accepts it, and a motion with its "Carried".
    return (
      likeness +
      PENALTY.beforeShortReply * +(line.words.length < 8) +
      PENALTY.afterQuestion * +last.endsWith('?') +
      PENALTY.midSentence * +!/[.?!]$/.test(last)
    );
  });
}
