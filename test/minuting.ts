import { writeMinutes } from '../src/minutes/minutes.ts';
import { minutesSettings } from '../src/minutes/options.ts';
import { credulous, drafting, spotting } from './scripted.ts';

export const spoken = (lines) => ({
  title: null,
  date: null,
  utterances: lines.map((text, at) => ({ speaker: at % 2 ? 'Ana' : 'Bo', start: null, end: null, text })),
});
export const item = (kind, text, more) => ({ kind, text, confidence: 0.95, ...more });

/** A real model cannot be made to commit each fault on demand, so this writer says what it is told to. */
export async function minutesOf(
  transcript,
  items,
  { title = 'Cold room', checker = credulous, heard, ...options } = {},
) {
  const seen = { excerpts: [], retraced: false };
  const writer = {
    draft: drafting((excerpt) => seen.excerpts.push(excerpt) && { title, items: excerpt.only ? [] : items }),
  };
  const anchors = async (sentences) => {
    seen.retraced = true;
    return sentences.map((_, sentence) => ({ sentence, word: 0 })).filter((_, at) => at % 3 === 0);
  };
  const models = {
    writer: async () => writer,
    checker,
    spotter: spotting(heard),
    reconstructor: async () => ({ anchors }),
  };
  return { ...(await writeMinutes(transcript, minutesSettings(options), models)), seen };
}
