// Reading a file far past the limit on words would take many seconds, so a large file is first judged by samples.
import { InputError } from '../core/errors.ts';
import { readText } from './formats/index.ts';
import { isJson } from './formats/json.ts';
import type { Layout } from './formats/layouts.ts';
import { decodeText } from './text.ts';
import { countWords, tidy } from './words.ts';

/** A smaller file cannot be over the limit, at two bytes a word. */
const LEAST_BYTES = 1_000_000;
const SAMPLES = 5;
const SLICES = 6;
const SLICE_BYTES = 8192;
/** A cut through a cue can make a word of its identifier, or of a line that scrolls. */
const ALLOWANCE = 0.03;
/** A line break, else a space or a comma. Cuts made at the same one split no character, in UTF-8 or UTF-16. */
const BREAKS = [0x0a, 0x20, 0x2c];
const BREAK_REACH = 2048;
/** Recognisers' JSON holds each word up to this many times. */
const MOST_COPIES = 5;

/**
 * A number of words that a file's speech all but surely reaches, in a time that does not grow with the file.
 * It is the lowest estimate from several samples, less their spread, so an uneven file gets the benefit of the doubt.
 * A slice from deep inside a long comment or summary does count as speech, which matters only if they run to megabytes.
 */
export async function leastWords(bytes: Uint8Array, from: Layout | undefined, roll: string[]): Promise<number> {
  if (bytes.length < LEAST_BYTES) return 0;
  // Each sample follows the file's opening, which shows its encoding and layout.
  const opening = sliceAt(bytes, 0);
  const wordsWith = (slices: Uint8Array[]): Promise<number> =>
    wordsIn(decodeText(Buffer.concat([opening, ...slices])), from, roll);
  const inOpening = await wordsWith([]);
  const estimates: number[] = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const slices = Array.from({ length: SLICES }, (_, slice) =>
      sliceAt(bytes, Math.floor((bytes.length * (slice * SAMPLES + sample + 0.5)) / (SLICES * SAMPLES))),
    );
    estimates.push((((await wordsWith(slices)) - inOpening) * bytes.length) / (SLICES * SLICE_BYTES));
  }
  const [least, most] = [Math.min(...estimates), Math.max(...estimates)];
  return (least - (most - least)) * (1 - ALLOWANCE);
}

function sliceAt(bytes: Uint8Array, start: number): Uint8Array {
  for (const mark of BREAKS) {
    const next = (at: number): number => bytes.subarray(at, at + BREAK_REACH).indexOf(mark);
    const [first, last] = [start === 0 ? 0 : next(start), next(start + SLICE_BYTES)];
    if (first >= 0 && last >= 0) return bytes.subarray(start + first, start + SLICE_BYTES + last);
  }
  return new Uint8Array();
}

async function wordsIn(sample: string, from: Layout | undefined, roll: string[]): Promise<number> {
  if (from ? from === 'json' : isJson(sample)) return wordsInJson(sample);
  try {
    return total((await readText(sample, from, roll)).cues.map(({ text }) => text));
  } catch (error) {
    // Whatever is wrong will be said when the whole file is read.
    if (error instanceof InputError) return 0;
    throw error;
  }
}

/** Pieces of JSON cannot be parsed. A bare list of records holds each word once; in any other, words in lower case are nearly all speech. */
function wordsInJson(sample: string): number {
  if (/":\s*\[/.test(sample)) return (sample.match(/ [a-z]/g)?.length ?? 0) / MOST_COPIES;
  return total(Array.from(sample.matchAll(/"text": ?"([^"]{0,2000})"/g), ([, text]) => text!));
}

const total = (texts: string[]): number => texts.reduce((sum, text) => sum + countWords(tidy(text)), 0);
