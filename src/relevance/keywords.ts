import type { Language, Utterance } from '../core/types.ts';
import { fold, isStopWord, plainSpeech, termsOf, wordsOf } from '../transcript/terms.ts';

/** How far an utterance's length counts against it. */
const LENGTH_PENALTY = 0.15;

/** Which of a meeting's utterances hold a question's words, and whom the question names. */
export class KeywordIndex {
  private readonly holders = new Map<string, number[]>();
  private readonly lengths: number[];

  constructor(
    private readonly utterances: readonly Utterance[],
    private readonly language: Language,
  ) {
    this.lengths = utterances.map(({ text }, at) => {
      const terms = this.terms(text);
      for (const term of terms) {
        if (!this.holders.has(term)) this.holders.set(term, []);
        this.holders.get(term)!.push(at);
      }
      return terms.size;
    });
  }

  /** Each utterance's BM25 score, with a word or figure counted once however often it is said. */
  scores(question: string): number[] {
    const { length } = this.utterances;
    const meanLength = this.lengths.reduce((total, terms) => total + terms, 0) / length;
    const scores = new Array<number>(length).fill(0);
    for (const term of this.terms(question)) {
      const holders = this.holders.get(term) ?? [];
      const rarity = Math.log(1 + (length - holders.length + 0.5) / (holders.length + 0.5));
      for (const at of holders) scores[at]! += rarity / (1 + LENGTH_PENALTY * (this.lengths[at]! / meanLength - 1));
    }
    return scores;
  }

  /** The speakers whose label, or a name in it, the question holds. */
  speakersNamed(question: string): Set<string> {
    const asked = new Set(wordsOf(fold(question)));
    const labels = [...new Set(this.utterances.flatMap(({ speaker }) => speaker ?? []))];
    const partsAsked = labels.map((label) => wordsOf(fold(label)).filter((part) => asked.has(part)));
    const isName = (part: string): boolean => /\p{L}{2}/u.test(part) && !isStopWord(part, this.language);
    // "Grad B" means one speaker, though "Grad" alone fits several.
    const outdone = (parts: string[]): boolean =>
      partsAsked.some((other) => other.length > parts.length && parts.every((part) => other.includes(part)));
    return new Set(labels.filter((_, at) => partsAsked[at]!.some(isName) && !outdone(partsAsked[at]!)));
  }

  private terms(text: string): Set<string> {
    const plain = plainSpeech(text, this.language);
    return new Set([...termsOf(plain, this.language), ...(plain.match(/\d+/g) ?? [])]);
  }
}
