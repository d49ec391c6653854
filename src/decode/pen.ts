import { endsSentence } from '../transcript/sentences.ts';
import type { Prediction, Script } from './scripts.ts';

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
  /** The mean log probability of its tokens. */
  sureness: number;
  /** The same for the tokens up to its last comma, and for those after it. */
  clauseSureness?: [start: number, end: number];
  /** The model's state after each of its tokens. */
  states: Float32Array[];
};

/** The sentence may not start as any of `barred` does, and `bias` is added to the logits of its every token. `dictated` tokens take the place of the model's choices. */
type Steering = { barred?: readonly string[]; bias?: ReadonlyMap<number, number>; dictated?: readonly number[] };

/** Steered greedy search: code writes the fixed parts of a form, and the model fills its slots. */
export class Pen {
  /** The start of a token that also closed the slot, such as the stop of ".\n". It goes out with the next text. */
  private owed = '';

  constructor(
    private readonly vocabulary: Vocabulary,
    private next: Prediction,
  ) {}

  *write(text: string): Script<void> {
    this.next = yield this.vocabulary.encode(this.owed + text);
    this.owed = '';
  }

  /** The model's probability that the text goes on with one of these, each judged by its first token. */
  chance(...continuations: string[]): number {
    const total = logSumExp(this.next.logits, argmax(this.next.logits));
    return [...this.firstTokens(continuations)].reduce(
      (sum, token) => sum + Math.exp(this.next.logits[token]! - total),
      0,
    );
  }

  /** Lets the model write one sentence, which ends early at a line break or a bar. */
  *sentence(limit: number, { barred = [], bias = new Map(), dictated = [] }: Steering = {}): Script<Written> {
    for (const token of this.firstTokens(barred)) this.next.logits[token] = -Infinity;
    const tokens: number[] = [];
    let text = '';
    const logProbabilities: number[] = [];
    const states: Float32Array[] = [];
    let lastClause = 0;
    const written = (complete: boolean, isLast: boolean): Written => ({
      text: (text + this.owed).trim(),
      complete,
      isLast,
      states,
      sureness: mean(logProbabilities),
      ...(lastClause > 0 && {
        clauseSureness: [mean(logProbabilities.slice(0, lastClause)), mean(logProbabilities.slice(lastClause))],
      }),
    });
    while (tokens.length < limit) {
      for (const [token, added] of bias) this.next.logits[token]! += added;
      const token = dictated[tokens.length] ?? argmax(this.next.logits);
      const piece = this.vocabulary.isControl(token) ? '\n' : this.vocabulary.decode([token]);
      const stop = piece.search(/[\n\r|]/);
      const startsAnother =
        /^ \p{Lu}/u.test(piece) &&
        endsSentence(text.split(' ').at(-1)!, piece.trim()) &&
        !/(?:^| )\p{L}\.$/u.test(text);
      if (stop >= 0 || startsAnother) {
        this.owed = startsAnother ? '' : piece.slice(0, stop).trimEnd();
        return written(true, !startsAnother);
      }
      tokens.push(token);
      if (text.endsWith(',') && piece.startsWith(' ')) lastClause = logProbabilities.length;
      logProbabilities.push(this.next.logits[token]! - logSumExp(this.next.logits, token));
      text = this.vocabulary.decode(tokens);
      this.next = yield [token];
      states.push(this.next.state);
    }
    return written(false, true);
  }

  /** Writes the option that greedy search reaches, and returns its index and its probability among them. No option may be the start of another. */
  *choose(options: readonly string[]): Script<{ index: number; chance: number }> {
    let open = options.map((option, index) => ({ index, tokens: this.vocabulary.encode(option) }));
    let [written, chance] = [0, 1];
    for (; open.length > 1 && open.every(({ tokens }) => written < tokens.length); written++) {
      const rivals = [...new Set(open.map(({ tokens }) => tokens[written]!))];
      const next = rivals.reduce((a, b) => (this.next.logits[b]! > this.next.logits[a]! ? b : a));
      chance /= rivals.reduce((sum, token) => sum + Math.exp(this.next.logits[token]! - this.next.logits[next]!), 0);
      open = open.filter(({ tokens }) => tokens[written] === next);
      this.next = yield [next];
    }
    const { index, tokens } = open[0]!;
    if (written < tokens.length) this.next = yield tokens.slice(written);
    return { index, chance };
  }

  private firstTokens(texts: readonly string[]): Set<number> {
    return new Set(texts.map((text) => this.vocabulary.encode(text)[0]!));
  }
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / Math.max(values.length, 1);

/** Nearly all of a vocabulary lies so far below its highest logit that it adds nothing. */
const NEGLIGIBLE = -20;

function logSumExp(logits: Float32Array, highest: number): number {
  const top = logits[highest]!;
  let total = 0;
  for (let at = 0; at < logits.length; at++) if (logits[at]! - top > NEGLIGIBLE) total += Math.exp(logits[at]! - top);
  return top + Math.log(total);
}

export function argmax(values: Float32Array): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at]! > values[best]!) best = at;
  return best;
}
