import type { Pen } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import type { Tokenizer } from '../models/tokenizer.ts';
import { speechTokens } from './speech.ts';
import type { Inquiry } from './writer.ts';

/** What the least relevant speech loses from its attention scores, against the most relevant. */
const RELEVANCE_WEIGHT = 0.5;
/** An answer is written from this probability up that the speech holds one. The writer is far surer of a no. */
const WORTH_ANSWERING = 0.06;
const SENTENCE_TOKENS = 72;
/** Cleaning empties an utterance such as "Um", which leaves a jump that is no gap. */
const LEAST_GAP = 3;
const GAP = '\n[…]\n';

/** An inquiry's speech, and for each token what its relevance adds to the writer's attention. */
export function weightedSpeech(
  { sentences, relevance }: Inquiry,
  tokenizer: Pick<Tokenizer, 'encode'>,
): { tokens: number[]; bias: number[] } {
  const highest = Math.max(...relevance) || 1;
  const starts = [...sentences.keys()].filter(
    (at) => at === 0 || sentences[at]!.utterance - sentences[at - 1]!.utterance >= LEAST_GAP,
  );
  const [tokens, bias]: [number[], number[]] = [[], []];
  for (const [stretch, start] of starts.entries()) {
    if (stretch > 0) tokens.push(...tokenizer.encode(GAP));
    const speech = speechTokens(sentences.slice(start, starts[stretch + 1]), tokenizer);
    const offset = tokens.length;
    tokens.push(...speech.tokens);
    // A speaker's name comes before the first word, and goes with it.
    for (const [at, words] of speech.wordStarts.entries()) {
      const end = at === speech.wordStarts.length - 1 ? tokens.length : offset + words.at(-1)! + 1;
      while (bias.length < end) bias.push(RELEVANCE_WEIGHT * (relevance[start + at]! / highest - 1));
    }
  }
  return { tokens, bias };
}

/** Reads the writer's reply to whether the speech gives the answer. */
export function holdsAnswer(pen: Pen): boolean {
  const [yes, no] = [pen.chance('Yes'), pen.chance('No')];
  return yes / (yes + no) >= WORTH_ANSWERING;
}

export function* writeReply(pen: Pen, most: number, onSentence: (text: string) => void): Script<void> {
  for (let written = 0; written < most; written++) {
    const { text, complete, isLast } = yield* pen.sentence(SENTENCE_TOKENS);
    if (complete && text) onSentence(text);
    if (isLast) return;
  }
}
