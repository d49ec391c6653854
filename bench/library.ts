// Times search and opening in a library of hour-long meetings. The speech is random words whose frequencies follow
// Zipf's law, as real speech does, so the commonest word is in nearly every passage.
// Usage: npx tsx bench/library.ts [MEETINGS]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seededRandom } from '../src/core/random.ts';
import type { Item, Minutes } from '../src/core/types.ts';
import { Library } from '../src/library/library.ts';

const MEETINGS = Number(process.argv[2] ?? 1000);
const [UTTERANCES, WORDS_EACH, VOCABULARY, REPEATS] = [600, 15, 30_000, 15];

const random = seededRandom(1);
const word = (rank: number): string => `w${rank.toString(36)}x`;
const sentence = (): string =>
  Array.from({ length: WORDS_EACH }, () => word(Math.floor(VOCABULARY ** random()))).join(' ');
const items = (prefix: string, length: number): Item[] =>
  Array.from({ length }, (_, at) => ({
    id: `${prefix}${at + 1}`,
    text: sentence(),
    citations: [Math.floor(random() * UTTERANCES)],
    origin: 'model',
  }));

function meeting(number: number): Minutes {
  const utterances = Array.from({ length: UTTERANCES }, (_, at) => ({
    speaker: `Speaker ${at % 6}`,
    start: at * 6,
    end: at * 6 + 6,
    text: sentence(),
  }));
  const date = new Date(Date.UTC(2023, 0, number)).toISOString().slice(0, 10);
  const task = { due: null, dueDate: null, done: false };
  return {
    version: 1,
    transcript: { title: `Meeting ${number}`, date, utterances },
    summary: items('s', 4),
    decisions: items('d', 5),
    actions: items('a', 8).map((item, at) => ({ ...item, ...task, owner: `Speaker ${at % 6}` })),
    problems: items('p', 3),
    topics: [{ title: 'Everything', notes: items('n', 30) }],
    dropped: 0,
    warnings: [],
  };
}

const folder = mkdtempSync(join(tmpdir(), 'minuta-bench-'));
const path = join(folder, 'library.sqlite');

/** Each repeat opens the file anew, as a command does. */
async function time(
  name: string,
  work: (library: Library, repeat: number) => unknown,
  repeats = REPEATS,
): Promise<void> {
  const times: number[] = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const start = performance.now();
    const library = await Library.open(path);
    work(library, repeat);
    times.push(performance.now() - start);
    library.close();
  }
  times.sort((a, b) => a - b);
  console.log(`| ${name} | ${times[repeats >> 1]!.toFixed(0)} | ${times.at(-1)!.toFixed(0)} |`);
}

try {
  const filling = await Library.open(path);
  const ids = Array.from({ length: MEETINGS }, (_, number) => {
    const minutes = meeting(number);
    return filling.saveMinutes(filling.add(minutes.transcript).id, minutes).id;
  });
  filling.close();
  console.log(
    `${MEETINGS} meetings of ${UTTERANCES * WORDS_EACH} words: ${(statSync(path).size / 1e6).toFixed(0)} MB\n`,
  );
  console.log('| Operation | Median, ms | Slowest, ms |\n| --- | --- | --- |');
  const queries = {
    'a rare word': word(20_000),
    'two ordinary words': `${word(200)} ${word(500)}`,
    'the commonest word': word(1),
    'the three commonest words': `${word(1)} ${word(2)} ${word(3)}`,
    'a phrase of the two commonest': `"${word(1)} ${word(2)}"`,
  };
  for (const [name, query] of Object.entries(queries))
    await time(`Search: ${name}`, (library) => library.search(query));
  const anyId = (): string => ids[Math.floor(random() * ids.length)]!;
  await time('Open a meeting', (library) => library.get(anyId()));
  await time('List the meetings', (library) => library.list());
  await time("One owner's actions", (library) => library.actions({ owner: 'Speaker 1' }));
  await time('Tick an action', (library) => library.tickAction(anyId(), 'a1'));
  await time('Remove a meeting', (library) => library.remove(ids[0]!), 1);
} finally {
  rmSync(folder, { recursive: true });
}
