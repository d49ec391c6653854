// What condensing costs the minutes of the validation passages, and what it saves the writer. Notes are written from
// single points, which are never condensed, so they are left out. Usage: npx tsx bench/budgets.ts [COUNT]
import { digestOfJson } from '../src/core/digest.ts';
import { seededRandom, shuffled } from '../src/core/random.ts';
import { minutePassages, scoreMinutes } from '../src/eval/minutes.ts';
import { loadPassages } from '../src/eval/passages.ts';
import type { Models } from '../src/minutes/minutes.ts';
import { localModels } from '../src/minutes/models.ts';
import { type MinutesOptions, minutesSettings } from '../src/minutes/options.ts';
import type { Draft, Writer } from '../src/writers/writer.ts';

const ROWS: (MinutesOptions & { isRandom?: boolean })[] = [
  { detail: 'standard' },
  { detail: 'full' },
  { detail: 'brief' },
  { detail: 'brief', condense: 'buckets' },
  { detail: 'brief', isRandom: true },
];

const all = await loadPassages('training/passages/val.jsonl');
const passages = shuffled(all, seededRandom(1)).slice(0, Number(process.argv[2] ?? all.length));
const real = localModels({});
const [writer, reconstructor, spotter] = [await real.writer({}), await real.reconstructor({}), await real.spotter({})];

/** What is the same in every row is worked out once. */
const known = new Map<string, unknown>();
async function remembered<T>(input: unknown, work: () => Promise<T>): Promise<T> {
  const key = digestOfJson(input);
  if (!known.has(key)) known.set(key, await work());
  return known.get(key) as T;
}

for (const { isRandom = false, ...options } of ROWS) {
  const random = seededRandom(1);
  let seconds = 0;
  const draft: Writer['draft'] = async (excerpts, language) => {
    const missing = excerpts.filter((excerpt) => !known.has(digestOfJson(excerpt)) || !excerpt.only);
    const start = performance.now();
    const drafts = await writer.draft(missing, language);
    if (!excerpts[0]?.only) seconds += (performance.now() - start) / 1000;
    for (const [at, excerpt] of missing.entries()) known.set(digestOfJson(excerpt), drafts[at]);
    return excerpts.map((excerpt) => known.get(digestOfJson(excerpt)) as Draft);
  };
  const anchors: typeof reconstructor.anchors = async (sentences, settings) => {
    const found = await remembered(sentences, () => reconstructor.anchors(sentences, settings));
    const places = sentences.flatMap(({ words }, sentence) => words.map((_, word) => ({ sentence, word })));
    return isRandom ? shuffled(places, random).slice(0, found.length) : found;
  };
  const models: Models = {
    ...real,
    writer: async () => ({ draft, answer: writer.answer }),
    reconstructor: async () => ({ ...reconstructor, anchors }),
    spotter: async () => ({ spots: (meeting) => remembered(meeting.lines, () => spotter.spots(meeting)) }),
    picker: async () => ({ saliences: async ({ lines }) => lines.flatMap(({ sentences }) => sentences.map(() => 0)) }),
  };
  const scores = scoreMinutes(passages, await minutePassages(passages, models, minutesSettings(options), {}));
  console.log(JSON.stringify({ ...options, isRandom, seconds: Math.round(seconds), ...scores }));
}
