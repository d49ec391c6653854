import { countTokens as countWithControls } from 'gpt-tokenizer/encoding/o200k_base';
import type { Utterance } from '../core/types.ts';
import { LONGEST_WORD, type Sentence } from '../transcript/clean.ts';
import { showTime } from '../transcript/time.ts';

export const TOKENIZER = 'o200k_base';
const GAP = '…';
/** One speaker's line is broken this often, so that its time stays a guide to the recording. */
const LINE_SECONDS = 60;
/** They could make a terminal show other words than those that a model is given. */
const DIRECTION_OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;

/** Given a number of words, the indexes of the sentences to keep, in order. */
export type Choice = (words: number) => number[];

/** Speech that spells a control token, such as `<|endoftext|>`, counts as the text that it is. */
export function countTokens(text: string): number {
  return countWithControls(text, { disallowedSpecial: new Set() });
}

/**
 * The choice for the most words whose text fits. The finished text is what is counted, because a label, a time or
 * a gap costs tokens that depend on what else was kept.
 */
export function fitToTokens(
  utterances: readonly Utterance[],
  sentences: readonly Sentence[],
  choose: Choice,
  tokens: number,
): number[] {
  let best: number[] = [];
  // A word is at least one token.
  for (let [fitting, tooMany] = [0, tokens + 1]; tooMany - fitting > 1; ) {
    const words = Math.floor((fitting + tooMany) / 2);
    const kept = choose(words);
    if (countTokens(digestText(utterances, sentences, kept)) <= tokens) [fitting, best] = [words, kept];
    else tooMany = words;
  }
  return best;
}

/** The sentences at `kept`, as lines of `[2:03] Ana: …`, with every omission between them marked. */
export function digestText(
  utterances: readonly Utterance[],
  sentences: readonly Sentence[],
  kept: readonly number[],
): string {
  const unnamed = utterances.some(({ speaker }) => speaker !== null) ? 'Unknown Speaker' : '';
  const lines: { opening: Utterance; parts: string[] }[] = [];
  for (const [place, at] of kept.entries()) {
    const utterance = utterances[sentences[at]!.utterance]!;
    const line = lines.at(-1);
    if (line && kept[place - 1] !== at - 1) line.parts.push(GAP);
    if (!line || !continues(line.opening, utterance)) lines.push({ opening: utterance, parts: [] });
    lines.at(-1)!.parts.push(...sentences[at]!.words.map((word) => inFull(word, utterance)));
  }
  const text = lines.map(({ opening, parts }) => `${[...heading(opening, unnamed), ...parts].join(' ')}\n`).join('');
  return text.replace(DIRECTION_OVERRIDES, '');
}

function continues(opening: Utterance, next: Utterance): boolean {
  const sameVoice = next.speaker !== null && next.speaker === opening.speaker && !next.chat === !opening.chat;
  return next === opening || (sameVoice && (next.start ?? 0) - (opening.start ?? 0) < LINE_SECONDS);
}

function heading({ start, speaker, chat }: Utterance, unnamed: string): string[] {
  const label = `${speaker ?? unnamed}${chat ? ' (chat)' : ''}`.trim();
  return [...(start === null ? [] : [`[${showTime(start)}]`]), ...(label ? [`${label}:`] : [])];
}

/** Cleaning cuts a very long word short for the models' sake, which would break a link. */
function inFull(word: string, { text }: Utterance): string {
  return (word.length === LONGEST_WORD && text.split(' ').find((whole) => whole.startsWith(word))) || word;
}
