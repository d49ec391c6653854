// What `minuta condense` keeps at a quarter of the tokens, beside four baselines that get the same cleaning and layout.
//   npx tsx bench/condense.ts [--meetings FOLDER] [--corpora FOLDER --split test --every 1] [--cache FOLDER] [--threads N]
// --meetings holds transcripts and reference/*.gold.json; --cache keeps the anchors, which take nearly all the time.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import type { Place } from '../src/condense/windows.ts';
import { seededRandom } from '../src/core/random.ts';
import type { Utterance } from '../src/core/types.ts';
import { loadAmi } from '../src/eval/corpora.ts';
import { textRank } from '../src/eval/textrank.ts';
import { byScore, byWorth } from '../src/minutes/condense.ts';
import { type Choice, countTokens, digestText, fitToTokens } from '../src/minutes/digest.ts';
import { localModels } from '../src/minutes/models.ts';
import { minutesSettings } from '../src/minutes/options.ts';
import { cleanSentences, cleanWords, type Sentence } from '../src/transcript/clean.ts';
import { readTranscript } from '../src/transcript/read.ts';
import { plainWords } from '../src/transcript/words.ts';

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { meetings: text, corpora: text, split: text, every: text, cache: text, threads: text },
});
const models = localModels({ threads: values.threads ? Number(values.threads) : undefined });
const RANDOM_DRAWS = 10;

const goldSchema = z.object({
  transcript: z.string(),
  items: z.array(z.object({ kind: z.string(), quotes: z.array(z.string()) })),
});

/** For each measure, how many of the things worth keeping a choice of sentences holds. */
type Judge = (kept: ReadonlySet<number>) => Record<string, number>;
const table: Record<string, Record<string, number>> = {};

async function anchorsOf(sentences: Sentence[]): Promise<Place[]> {
  const find = async (): Promise<Place[]> => (await models.reconstructor({})).anchors(sentences, minutesSettings({}));
  if (!values.cache) return find();
  const path = join(
    values.cache,
    `${createHash('sha256').update(JSON.stringify(sentences)).digest('hex').slice(0, 16)}.json`,
  );
  await mkdir(values.cache, { recursive: true });
  if (!existsSync(path)) await writeFile(path, JSON.stringify(await find()));
  return z.array(z.object({ sentence: z.int(), word: z.int() })).parse(JSON.parse(await readFile(path, 'utf8')));
}

async function compare(utterances: Utterance[], sentences: Sentence[], judge: Judge): Promise<void> {
  const all = [...sentences.keys()];
  const budget = Math.floor(countTokens(digestText(utterances, sentences, all)) / 4);
  const by = (score: (sentence: Sentence, at: number) => number): Choice => byScore(sentences, sentences.map(score));
  const centrality = textRank(sentences.map(({ words }) => words.join(' ')));
  const random = seededRandom(1);
  const methods: Record<string, Choice[]> = {
    condense: [byWorth(sentences, await anchorsOf(sentences), 'en')],
    'condense without anchors': [byWorth(sentences, [], 'en')],
    'first N': [by((_, at) => -at)],
    random: Array.from({ length: RANDOM_DRAWS }, () => by(random)),
    longest: [by(({ words }) => words.length)],
    TextRank: [by((_, at) => centrality[at]!)],
  };
  const tally = (method: string, kept: number[], weight: number): void => {
    table[method] ??= {};
    for (const [measure, count] of Object.entries(judge(new Set(kept)))) {
      table[method][measure] = (table[method][measure] ?? 0) + weight * count;
    }
  };
  for (const [method, draws] of Object.entries(methods)) {
    for (const choice of draws) tally(method, fitToTokens(utterances, sentences, choice, budget), 1 / draws.length);
  }
  tally('whole meeting', all, 1);
}

/** A quotation is kept when more than half of its words are. One that cleaning makes unfindable counts for no method. */
function proofJudge(sentences: Sentence[], proofs: string[][]): Judge {
  const spoken = sentences.flatMap(({ words }, at) => plainWords(words.join(' ')).map((word) => ({ word, at })));
  const locate = (quote: string): number[] => {
    const wanted = plainWords(cleanWords(quote).join(' '));
    const start = spoken.findIndex((_, from) => wanted.every((word, step) => spoken[from + step]?.word === word));
    return start < 0 ? [] : spoken.slice(start, start + wanted.length).map(({ at }) => at);
  };
  const items = proofs
    .map((quotes) => quotes.map(locate).filter(({ length }) => length > 0))
    .filter(({ length }) => length > 0);
  return (kept) => {
    const held = (quote: number[]): boolean => 2 * quote.filter((at) => kept.has(at)).length > quote.length;
    return {
      'some proof': items.filter((quotes) => quotes.some(held)).length,
      'all proof': items.filter((quotes) => quotes.every(held)).length,
    };
  };
}

function extractJudge(sentences: Sentence[], extractive: ReadonlySet<number>): Judge {
  const acts = [...extractive].map((act) => [...sentences.keys()].filter((at) => sentences[at]!.utterance === act));
  const words = (some: number[]): number => some.reduce((total, at) => total + sentences[at]!.words.length, 0);
  return (kept) => {
    const held = acts.filter((own) => 2 * words(own.filter((at) => kept.has(at))) > words(own));
    return { 'AMI utterances': held.length, 'their words': words(held.flat()) };
  };
}

if (values.meetings) {
  const references = join(values.meetings, 'reference');
  for (const name of (await readdir(references)).filter((file) => file.endsWith('.gold.json'))) {
    const gold = goldSchema.parse(JSON.parse(await readFile(join(references, name), 'utf8')));
    const { utterances } = (await readTranscript(join(values.meetings, gold.transcript))).transcript;
    const sentences = cleanSentences(utterances);
    const proofs = gold.items
      .filter(({ kind }) => kind === 'decision' || kind === 'action')
      .map(({ quotes }) => quotes);
    await compare(utterances, sentences, proofJudge(sentences, proofs));
  }
}
if (values.corpora) {
  const meetings = await loadAmi(values.corpora, values.split ?? 'test');
  for (const { utterances, extractive } of meetings.filter((_, at) => at % Number(values.every ?? 1) === 0)) {
    const sentences = cleanSentences(utterances);
    await compare(utterances, sentences, extractJudge(sentences, extractive));
  }
}
for (const [method, counts] of Object.entries(table)) {
  const cells = Object.entries(counts).map(([measure, count]) => `${measure}: ${Math.round(count)}`);
  console.log(method.padEnd(26), cells.join(', '));
}
