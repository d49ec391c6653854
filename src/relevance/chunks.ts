import { InputError } from '../core/errors.ts';
import type { Utterance } from '../core/types.ts';
import type { Tokenizer } from '../models/tokenizer.ts';
import { cleanWords } from '../transcript/clean.ts';

/** The paper's chunk, in tokens, with the query and the marks around it. */
export const CHUNK_TOKENS = 512;
/** The paper's cap. It counts the chunks that lie end to end, and not those shifted by half between them. */
export const PAPER_CHUNKS = 32;
export const DEFAULT_CHUNKS = 4;

/**
 * Under 32, that many of the most relevant chunks of the whole meeting. From 32 up, the paper's way: that many from
 * the start, end to end, and those that straddle them, so 32 is 63 in all. `all` has no cap.
 */
export type ChunkCount = number | 'all';

/** A meeting's tokens, and the utterance that each belongs to. */
export type Speech = { ids: number[]; utterances: number[] };

/** Turns are written `Speaker: text`, as in SegEnc (Vig et al., 2022). */
export function tokenizeSpeech(utterances: readonly Utterance[], tokenizer: Pick<Tokenizer, 'encode'>): Speech {
  const speech: Speech = { ids: [], utterances: [] };
  let last: string | null = null;
  for (const [at, { speaker, text }] of utterances.entries()) {
    const words = cleanWords(text);
    if (words.length === 0) continue;
    const label = speaker === null || speaker === last ? '' : ` ${speaker}:`;
    last = speaker;
    for (const id of tokenizer.encode(`${label} ${words.join(' ')}`)) {
      speech.ids.push(id);
      speech.utterances.push(at);
    }
  }
  return speech;
}

/** How many tokens of speech fit in a chunk of `size` behind the query and among three marks. */
export function roomBehind(query: readonly number[], size: number): number {
  if (query.length > size / 2) {
    throw new InputError(`The question is ${query.length} tokens long, and BART has room for ${size / 2}. Shorten it.`);
  }
  return size - query.length - 3;
}

/**
 * Cuts speech into chunks of at most `room` tokens that overlap by half, and returns those to be read, in order.
 * `worth` holds a value from 0 up for each utterance.
 */
export function chooseChunks(speech: Speech, room: number, count: ChunkCount, worth: readonly number[]): Speech[] {
  const half = Math.floor(room / 2);
  const halves = Array.from({ length: Math.ceil(speech.ids.length / half) }, (_, at) =>
    speech.utterances.slice(at * half, (at + 1) * half).reduce((total, utterance) => total + worth[utterance]!, 0),
  );
  // Chunk i is halves i and i + 1.
  const all = Array.from({ length: Math.max(halves.length - 1, 1) }, (_, at) => at);
  const capped = count === 'all' ? all : all.slice(0, 2 * count - 1);
  const chosen = count === 'all' || count >= PAPER_CHUNKS ? capped : richest(all, halves, count);
  return chosen.map((at) => ({
    ids: speech.ids.slice(at * half, (at + 2) * half),
    utterances: speech.utterances.slice(at * half, (at + 2) * half),
  }));
}

/** The `count` chunks that together cover most worth. Taking the best one by one could leave gaps too narrow to fill. */
function richest(all: number[], halves: readonly number[], count: number): number[] {
  if (all.length <= count) return all;
  if (halves.length <= 2 * count) return all.filter((at) => at % 2 === 0 || at === all.length - 1);
  type Plan = { worth: number; chunks: number[] };
  // plans[n] is the best choice among the first n halves. Each round allows one more chunk.
  let plans = Array.from({ length: halves.length + 1 }, (): Plan => ({ worth: 0, chunks: [] }));
  for (let round = 0; round < count; round++) {
    const next = plans.slice(0, 2);
    for (const at of all) {
      const [before, without] = [plans[at]!, next[at + 1]!];
      const taken = { worth: before.worth + halves[at]! + halves[at + 1]!, chunks: [...before.chunks, at] };
      // Comparing counts settles ties, such as when nothing is relevant, in favour of reading.
      const gain = taken.worth - without.worth || taken.chunks.length - without.chunks.length;
      next.push(gain > 0 ? taken : without);
    }
    plans = next;
  }
  return plans.at(-1)!.chunks;
}
