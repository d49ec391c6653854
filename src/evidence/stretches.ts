import type { Checkpoint } from '../models/checkpoint.ts';
import { debertaMarks } from '../models/deberta.ts';
import type { Span } from '../models/spans.ts';
import { Tokenizer } from '../models/tokenizer.ts';
import { cleanWords } from '../transcript/clean.ts';
import type { Sentence } from './meeting.ts';

// Speech as a tagger reads it, in training and in use.

type Spoken = Pick<Sentence, 'speaker' | 'text'>;
type Tokenized<T = Spoken> = T & { tokens: number[] };

/** An utterance is split near 60 words, so only a run of symbols is longer. */
const LONGEST_SENTENCE = 128;

export type Stretcher = {
  /** Leaves out the sentences that are nothing but fillers. */
  tokenize<T extends Spoken>(sentences: readonly T[]): Tokenized<T>[];
  /** One sequence, with the span of each sentence. Speakers become letters, so that no name is learnt. */
  join(sentences: readonly Tokenized[]): { tokens: number[]; spans: Span[] };
};

export function stretcher(checkpoint: Checkpoint): Stretcher {
  const tokenizer = new Tokenizer(checkpoint);
  const { start, end } = debertaMarks(checkpoint, tokenizer);
  return {
    tokenize: (sentences) =>
      sentences
        .map((said) => ({
          ...said,
          tokens: tokenizer.encode(cleanWords(said.text).join(' ')).slice(0, LONGEST_SENTENCE),
        }))
        .filter(({ tokens }) => tokens.length > 0),
    join(sentences) {
      const speakers = [...new Set(sentences.map(({ speaker }) => speaker))];
      const tokens = [start];
      const spans = sentences.map(({ speaker, tokens: own }, at): Span => {
        if (speaker !== null && speaker !== sentences[at - 1]?.speaker)
          tokens.push(...tokenizer.encode(`${String.fromCharCode(65 + (speakers.indexOf(speaker) % 26))}:`));
        return { start: tokens.length, end: tokens.push(...own) };
      });
      return { tokens: [...tokens, end], spans };
    },
  };
}

/** Each sentence is scored in one stretch, which is read with its neighbours. Sizes are in tokens, rounded up to whole sentences. */
export function stretchesOf<T extends Tokenized>(
  sentences: readonly T[],
  sizes: { scored: number; before: number; after: number },
): { read: T[]; scored: T[] }[] {
  const count = (from: number, step: 1 | -1, tokens: number): number => {
    let taken = 0;
    for (let left = tokens; left > 0 && sentences[from + step * taken]; taken++)
      left -= sentences[from + step * taken]!.tokens.length;
    return taken;
  };
  const stretches = [];
  for (let start = 0, end = 0; start < sentences.length; start = end) {
    end = start + count(start, 1, sizes.scored);
    const read = sentences.slice(start - count(start - 1, -1, sizes.before), end + count(end, 1, sizes.after));
    stretches.push({ read, scored: sentences.slice(start, end) });
  }
  return stretches;
}
