import { splitSentences } from '../transcript/sentences.ts';
import { fold, stemOf, wordsOf } from '../transcript/terms.ts';

// What BART makes up differs from one sampled draft to the next, and what it read in the meeting recurs.

type Counts = Map<string, number>;
type Candidate = { text: string; draft: number; place: number; words: number; phrases: Counts };

/** What a shared pair of words counts beside a shared word. Chosen on AMI's validation set. */
const PAIR = 0.3;

/**
 * A summary of the drafts' mean length, from their own sentences. Each next one is that which, word for word, adds most of
 * what the other drafts say too. They stand in the order of their places in their drafts.
 */
export function consensusOf(drafts: readonly string[]): string {
  const said = drafts.map(phrasesOf);
  const left = new Set(drafts.flatMap(candidatesOf));
  const length = drafts.reduce((total, draft) => total + wordsOf(draft).length, 0) / drafts.length;
  const held: Counts = new Map();
  const gainOf = ({ draft, words, phrases }: Candidate): number => {
    let gain = 0;
    for (const [phrase, count] of phrases) {
      for (const [other, counts] of said.entries()) {
        const wanted = other === draft ? 0 : (counts.get(phrase) ?? 0) - (held.get(phrase) ?? 0);
        if (wanted > 0) gain += Math.min(count, wanted) * (phrase.includes(' ') ? PAIR : 1);
      }
    }
    return gain / words;
  };

  const chosen: Candidate[] = [];
  for (let words = 0; words < length && left.size > 0; words += chosen.at(-1)!.words) {
    const { best } = [...left]
      .map((candidate) => ({ best: candidate, gain: gainOf(candidate) }))
      .reduce((a, b) => (b.gain > a.gain ? b : a));
    chosen.push(best);
    for (const candidate of left) if (candidate.text === best.text) left.delete(candidate);
    for (const [phrase, count] of best.phrases) held.set(phrase, (held.get(phrase) ?? 0) + count);
  }
  return chosen
    .sort((a, b) => a.place - b.place)
    .map(({ text }) => text)
    .join(' ');
}

/** A draft that reached its limit ends in half a sentence, which is left out unless it is all there is. */
function candidatesOf(text: string, draft: number): Candidate[] {
  return splitSentences(text)
    .filter((sentence, at, all) => at === 0 || at < all.length - 1 || /[.?!]\W*$/.test(sentence))
    .map((sentence, at, all) => ({
      text: sentence,
      draft,
      place: at / all.length,
      words: wordsOf(sentence).length,
      phrases: phrasesOf(sentence),
    }))
    .filter(({ words }) => words > 0);
}

/** Its stems, and each pair of neighbours among them. */
function phrasesOf(text: string): Counts {
  const stems = wordsOf(fold(text)).map((word) => stemOf(word, 'en'));
  const counts: Counts = new Map();
  for (const phrase of [...stems, ...stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`)])
    counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  return counts;
}
