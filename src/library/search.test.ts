import fc from 'fast-check';
import { expect, test } from 'vitest';
import { action, openLibrary, store, transcriptOf } from '../../test/library.ts';
import { temporaryFolder } from '../../test/tiny.ts';
import { InputError } from '../core/errors.ts';

const folder = temporaryFolder();
const marked = ({ snippet: { text, ranges } }) => ranges.map((range) => text.slice(...range));
const lines = [
  'Ana: 🎉 What about the <b>café</b> pricing?',
  'Bo: The price is 3.5 euros, and not near the limit.',
  "Ana: Don't change the cold",
  'Ana: room before Friday.',
];

async function filled() {
  const library = await openLibrary(folder);
  const id = store(library, transcriptOf(lines, { title: 'Canteen review', date: '2025-03-11' }), {
    actions: [action('a1', 'Print the menu.', [3, 1], 'Priya')],
  });
  return { library, id };
}

test('a hit gives the meeting, utterance, time and matching words', async () => {
  const { library, id } = await filled();
  expect(library.search('CAFE')).toEqual([
    {
      meeting: { id, title: 'Canteen review', date: '2025-03-11' },
      kind: 'speech',
      item: null,
      utterance: 0,
      time: 0,
      speaker: 'Ana',
      snippet: { text: '🎉 What about the <b>café</b> pricing?', ranges: [[21, 25]] },
    },
  ]);
});

test.each([
  ['prices', [['pricing'], ['price']]],
  ['price euros', [['price', 'euros']]],
  ['cafe friday', [['café'], ['Friday']]],
  ['cafe tuesday', []],
  ['"cold room"', [['cold'], ['room']]],
  ['“room cold”', []],
  ['3.5', [['3.5']]],
  ['don’t', [["Don't"]]],
  ['NOT NEAR', [['not', 'near']]],
  ['price OR zebra', []],
  ['text:price', []],
  ['pri*', []],
  ['"limit', [['limit']]],
  ['-limit & ^euros)', [['euros', 'limit']]],
  [' " * ', []],
])('%s', async (query, words) => {
  expect((await filled()).library.search(query).map(marked)).toEqual(words);
});

test('titles and minutes are found, as the user left them', async () => {
  const { library, id } = await filled();
  expect(library.search('canteen')).toMatchObject([{ kind: 'title', utterance: null }]);
  expect(library.search('priya menu')).toMatchObject([{ kind: 'action', item: 'a1', utterance: 3, time: 30 }]);
  library.correctItem(id, 'a1', { text: 'Print the poster.' });
  library.renameSpeaker(id, 'Bo', 'Boris');
  expect([library.search('menu'), library.search('poster').length]).toEqual([[], 1]);
  expect(library.search('euros')).toMatchObject([{ speaker: 'Boris' }]);
});

test('the options narrow the search, and mistakes in them are refused', async () => {
  const { library, id } = await filled();
  const other = library.add(transcriptOf(['Cy: Price, price, price.'])).id;
  expect(library.search('price', { limit: 1 })).toMatchObject([{ meeting: { id: other } }]);
  expect(library.search('price', { meeting: id }).map(({ utterance }) => utterance)).toEqual([0, 1]);
  for (const [query, options] of [['a', { limit: 0 }], ['a', { meeting: 'x' }], ['a '.repeat(600)]])
    expect(() => library.search(query, options)).toThrow(InputError);
});

test('no query is an error', async () => {
  const { library } = await filled();
  const piece = fc.oneof(fc.constantFrom(...'"\'*^:()+-{}, \0“”«»', 'NEAR', 'price'), fc.string({ unit: 'binary' }));
  const property = fc.property(fc.array(piece), (pieces) => Array.isArray(library.search(pieces.join(''))));
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a word planted among any text is found at its utterance, with its range', async () => {
  const library = await openLibrary(folder);
  const noise = fc.array(fc.string({ unit: 'binary' }), { maxLength: 60, size: 'max' }).map((words) => words.join(' '));
  const property = fc.property(fc.array(noise, { maxLength: 8 }), noise, noise, (earlier, before, after) => {
    const texts = [...earlier, `${before} zebra ${after}`];
    const utterances = texts.map((text) => ({ speaker: null, start: null, end: null, text }));
    const hits = library.search('zebras', { meeting: library.add({ title: null, date: null, utterances }).id });
    expect(hits.map((hit) => [hit.utterance, marked(hit)])).toEqual([[earlier.length, ['zebra']]]);
  });
  fc.assert(property, { seed: 2, numRuns: 40 });
});
