import { endsSentence } from '../transcript/sentences.ts';
import type { Script } from './scripts.ts';

export type Vocabulary = {
  encode(text: string): number[];
  decode(tokens: readonly number[]): string;
  isControl(token: number): boolean;
};

export type Written = {
  text: string;
  /** False when it ran past its limit. */
  complete: boolean;
  /** Whether the model meant no further sentence on this line. */
  isLast: boolean;
};

/** Steered greedy search: code writes the fixed parts of a form, and the model fills its slots. */
export class Pen {
  /** The start of a token that also closed the slot, such as the stop of ".\n". It goes out with the next text. */
  private owed = '';

  constructor(
    private readonly vocabulary: Vocabulary,
    private logits: Float32Array,
  ) {}

  *write(text: string): Script<void> {
    this.logits = yield this.vocabulary.encode(this.owed + text);
    this.owed = '';
  }

  /** The model's probability that the text goes on with one of these, each judged by its first token. */
  chance(...continuations: string[]): number {
    const highest = this.logits[argmax(this.logits)]!;
    let total = 0;
    for (let token = 0; token < this.logits.length; token++) total += Math.exp(this.logits[token]! - highest);
    return [...this.firstTokens(continuations)].reduce(
      (sum, token) => sum + Math.exp(this.logits[token]! - highest) / total,
      0,
    );
  }

  /** Lets the model write one sentence, which ends early at a line break or a bar. It may not start as any of `barred` does. */
  *sentence(limit: number, barred: readonly string[] = []): Script<Written> {
    for (const token of this.firstTokens(barred)) this.logits[token] = -Infinity;
    const tokens: number[] = [];
    let text = '';
    while (tokens.length < limit) {
      const token = argmax(this.logits);
      const piece = this.vocabulary.isControl(token) ? '\n' : this.vocabulary.decode([token]);
      const stop = piece.search(/[\n\r|]/);
      const startsAnother =
        /^ \p{Lu}/u.test(piece) &&
        endsSentence(text.split(' ').at(-1)!, piece.trim()) &&
        !/(?:^| )\p{L}\.$/u.test(text);
      if (stop >= 0 || startsAnother) {
        this.owed = startsAnother ? '' : piece.slice(0, stop).trimEnd();
        return { text: (text + this.owed).trim(), complete: true, isLast: !startsAnother };
      }
      tokens.push(token);
      text = this.vocabulary.decode(tokens);
      this.logits = yield [token];
    }
    return { text: text.trim(), complete: false, isLast: true };
  }

  /** Writes the option that greedy search reaches, and returns its index. No option may be the start of another. */
  *choose(options: readonly string[]): Script<number> {
    let open = options.map((option, index) => ({ index, tokens: this.vocabulary.encode(option) }));
    let written = 0;
    for (; open.length > 1 && open.every(({ tokens }) => written < tokens.length); written++) {
      const next = open
        .map(({ tokens }) => tokens[written]!)
        .reduce((a, b) => (this.logits[b]! > this.logits[a]! ? b : a));
      open = open.filter(({ tokens }) => tokens[written] === next);
      this.logits = yield [next];
    }
    const { index, tokens } = open[0]!;
    if (written < tokens.length) this.logits = yield tokens.slice(written);
    return index;
  }

  private firstTokens(texts: readonly string[]): Set<number> {
    return new Set(texts.map((text) => this.vocabulary.encode(text)[0]!));
  }
}

function argmax(values: Float32Array): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at]! > values[best]!) best = at;
  return best;
}
