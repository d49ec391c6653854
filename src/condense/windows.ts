import type { Tokenizer } from '../models/tokenizer.ts';
import type { Sentence } from '../transcript/clean.ts';
import { plainSpeech, termsOf } from '../transcript/terms.ts';

/** The paper's context: each sentence is reconstructed from the 8 before it. */
export const DEFAULT_WINDOW = 8;
/** Eight sentences of this many tokens still fit BART's 1,024 positions. */
const LONGEST_SENTENCE = 120;

/** A word of the cleaned meeting. */
export type Place = { sentence: number; word: number };

/** A meeting as one run of the reconstructor's tokens. */
export type MeetingTokens = {
  ids: number[];
  /** The word behind each token. Speaker labels and punctuation have none. */
  places: (Place | null)[];
  /** Whether each token is part of a content word or a figure. No other is ever an anchor. */
  content: boolean[];
  /** Where each sentence starts, and at the end the number of tokens. */
  starts: number[];
  /** Which of the given sentences each start belongs to. */
  sentences: number[];
  /** The last response, which gives the closing sentences something to be scored by. */
  endOfMeeting: number[];
};

/** Tokens `start` to `end` of the meeting, and the sentence that follows them. */
export type Window = { view: number; start: number; end: number; response: number[] };

export function tokenizeMeeting(
  sentences: readonly Sentence[],
  tokenizer: Pick<Tokenizer, 'encode' | 'decode'>,
): MeetingTokens {
  const meeting: MeetingTokens = {
    ids: [],
    places: [],
    content: [],
    starts: [],
    sentences: [],
    endOfMeeting: tokenizer.encode(' [EOM]'),
  };
  const known = new Map<string, { id: number; spoken: boolean; content: boolean }[]>();
  const append = (text: string, place: Place | null): void => {
    if (!known.has(text)) {
      const content = /\d/.test(text) || termsOf(plainSpeech(text, 'en'), 'en').length > 0;
      const tokens = tokenizer
        .encode(` ${text}`)
        .map((id) => ({ id, content, spoken: /[\p{L}\p{N}]/u.test(tokenizer.decode([id])) }));
      known.set(text, tokens);
    }
    const room = LONGEST_SENTENCE - (meeting.ids.length - meeting.starts.at(-1)!);
    for (const { id, spoken, content } of known.get(text)!.slice(0, room)) {
      meeting.ids.push(id);
      meeting.places.push(spoken ? place : null);
      meeting.content.push(spoken && content && place !== null);
    }
  };
  let last: string | null = null;
  for (const [sentence, { speaker, words }] of sentences.entries()) {
    // A lone "Yeah." can be guessed from any context, so it would teach and score nothing.
    if (words.length < 2) continue;
    meeting.sentences.push(sentence);
    meeting.starts.push(meeting.ids.length);
    if (speaker !== null && speaker !== last) append(`${speaker}:`, null);
    last = speaker;
    for (const [word, text] of words.entries()) append(text, { sentence, word });
  }
  meeting.starts.push(meeting.ids.length);
  return meeting;
}

/**
 * Windows that are `size` sentences apart tile the meeting and make one view of it, so there are `size` views in all.
 * Fewer are taken evenly. They are counted from the end, so that view 0 covers every token.
 */
export function windowsOf({ ids, starts, endOfMeeting }: MeetingTokens, size: number, views = size): Window[] {
  const sentences = starts.length - 1;
  const offsets = Array.from({ length: views }, (_, view) => Math.floor((view * size) / views));
  const windows: Window[] = [];
  for (let next = 1; next <= sentences; next++) {
    const view = offsets.indexOf((sentences - next) % size);
    if (view < 0) continue;
    const response = next === sentences ? endOfMeeting : ids.slice(starts[next], starts[next + 1]);
    windows.push({ view, start: starts[Math.max(0, next - size)]!, end: starts[next]!, response });
  }
  return windows;
}
