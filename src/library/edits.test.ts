import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { action, item, minutesOf, openLibrary, store, transcriptOf } from '../../test/library.ts';
import { temporaryFolder } from '../../test/tiny.ts';
import { InputError } from '../core/errors.ts';
import { renderMinutes } from '../render/minutes.ts';
import { MINUTES_FORMATS } from '../render/options.ts';
import { entriesOf } from './entries.ts';

const folder = temporaryFolder();
const call = transcriptOf(
  [
    'Speaker 1: The roof leaks.',
    'Bo: Then we replace it.',
    'Speaker 1: I will call the builder and order the tiles.',
    'Bo: I can tell the insurer.',
    'Speaker 1: The gutter is blocked too.',
  ],
  { date: '2025-03-11' },
);
const first = {
  decisions: [item('d1', 'Replace the roof.', [1, 0])],
  actions: [
    action('a1', 'Call the builder.', [2], 'Speaker 1'),
    action('a2', 'Order the tiles.', [2], 'Speaker 1'),
    action('a3', 'Tell the insurer.', [3], 'Bo'),
  ],
  topics: [{ title: 'Roof', notes: [item('n1', 'Speaker 1 said that the roof leaks.', [0])] }],
};
const second = {
  decisions: [item('d1', 'The gutter will be cleared.', [4]), item('d2', 'A new covering was agreed.', [1])],
  actions: [
    action('a1', 'Notify the insurance company.', [3, 2], 'Bo'),
    action('a2', 'Place an order for tiles.', [2], 'Speaker 1'),
    action('a3', 'Phone the builder.', [2], 'Speaker 1'),
  ],
  topics: [{ title: 'Leaks', notes: [item('n1', 'Speaker 1 reported a leak.', [0])] }],
};
const texts = (items) => items.map(({ text }) => text);

async function stored() {
  const library = await openLibrary(folder);
  const id = store(library, call, first);
  return { library, id, rerun: (sections) => library.saveMinutes(id, minutesOf(call, sections)).minutes };
}

test('every kind of edit survives a run with other ids and wording, and is in every export', async () => {
  const { library, id, rerun } = await stored();
  library.correctItem(id, 'd1', { text: 'Replace the north roof.' });
  library.correctItem(id, 'a2', { owner: 'Cy', due: 'by Friday' });
  library.deleteItem(id, 'a1');
  library.tickAction(id, 'a3');
  library.addItem(id, { kind: 'action', citations: [4], owner: 'Speaker 1' });
  library.renameSpeaker(id, 'Speaker 1', 'Ana');

  // This run began before the rename.
  const minutes = rerun(second);
  expect(minutes.decisions).toMatchObject([
    { text: 'The gutter will be cleared.', origin: 'model' },
    { id: 'd1', text: 'Replace the north roof.', origin: 'user' },
  ]);
  expect(minutes.actions).toMatchObject([
    { id: 'a3', text: 'Tell the insurer.', done: true },
    { text: 'The gutter is blocked too.', citations: [4], owner: 'Ana', origin: 'user' },
    { id: 'a2', text: 'Order the tiles.', owner: 'Cy', due: 'by Friday', dueDate: '2025-03-14', origin: 'user' },
  ]);
  expect(minutes.topics).toMatchObject([{ title: 'Leaks', notes: [{ id: 'n1', text: 'Ana reported a leak.' }] }]);
  expect(rerun(second)).toEqual(minutes);

  for (const format of MINUTES_FORMATS) {
    const output = await renderMinutes(minutes, format, { citations: 'none' });
    const text = format === 'docx' ? Buffer.from(unzipSync(output)['word/document.xml']).toString() : output;
    for (const edit of ['Cy', 'Ana', 'by Friday', 'gutter is blocked']) expect(text).toContain(edit);
    expect(text).not.toMatch(/Speaker 1|(?:Call|Phone) the builder/);
  }
});

test('an edit outlasts a run that misses its item', async () => {
  const { library, id, rerun } = await stored();
  library.correctItem(id, 'n1', { text: 'It leaks in rain.' });
  library.tickAction(id, 'a3');
  library.deleteItem(id, 'd1');
  const bare = rerun({});
  expect(bare.topics).toMatchObject([{ title: 'Roof', notes: [{ text: 'It leaks in rain.' }] }]);
  expect(bare.actions).toMatchObject([{ text: 'Tell the insurer.', done: true }]);
  const full = rerun(second);
  expect([texts(full.topics[0].notes), texts(full.decisions), full.actions.length]).toEqual([
    ['It leaks in rain.'],
    ['The gutter will be cleared.'],
    3,
  ]);
});

test('deleting one task does not hide another from the same sentence, in any later run', async () => {
  const { library, id, rerun } = await stored();
  library.deleteItem(id, 'a1');
  const tiles = { actions: [action('a1', 'Buy tiles.', [2], 'Speaker 1')] };
  expect(texts(rerun(tiles).actions)).toEqual(['Buy tiles.']);
  rerun({});
  expect(texts(rerun(tiles).actions)).toEqual(['Buy tiles.']);
  expect(texts(rerun({ actions: [action('a1', 'Sign the lease.', [2], 'Bo')] }).actions)).toEqual(['Sign the lease.']);
});

test('deleting a task does not hide one that a later run first finds in the same sentence', async () => {
  const library = await openLibrary(folder);
  const id = store(library, call, { actions: [first.actions[0]] });
  library.deleteItem(id, 'a1');
  const { minutes } = library.saveMinutes(id, minutesOf(call, { actions: [first.actions[1]] }));
  expect(texts(minutes.actions)).toEqual(['Order the tiles.']);
});

test('an id from before a run never names another item', async () => {
  const { library, id, rerun } = await stored();
  rerun({ decisions: [item('d1', 'Clear the gutter.', [4])] });
  expect(() => library.deleteItem(id, 'd1')).toThrow('no item "d1"');
});

test("a new deadline drops the old day, and an untouched form leaves the item the model's", async () => {
  const { library, id } = await stored();
  const after = (change) => library.correctItem(id, 'a1', change).minutes.actions[0];
  expect(after({ text: ' Call the builder. ', owner: 'Speaker 1', due: '' }).origin).toBe('model');
  expect(after({ due: '2025-04-01' }).dueDate).toBe('2025-04-01');
  expect(after({ text: 'Call twice.' }).dueDate).toBe('2025-04-01');
  expect(after({ due: 'once it stops raining' }).dueDate).toBeNull();
});

test('a rename touches one label, also before there are minutes', async () => {
  const library = await openLibrary(folder);
  const { id } = library.add(transcriptOf(['sam: One.', 'Sam: Two.', '__proto__: Three.']));
  expect(library.renameSpeaker(id, 'sam', 'Samira').speakers).toEqual(['Samira', 'Sam', '__proto__']);
  expect(library.renameSpeaker(id, '__proto__', 'Sam').speakers).toEqual(['Samira', 'Sam']);
});

test('a mistaken edit is refused and changes nothing', async () => {
  const { library, id } = await stored();
  const before = library.get(id);
  for (const mistake of [
    () => library.correctItem(id, 'a1', { text: ' \n' }),
    () => library.correctItem(id, 'a1', { dueDate: '2025-02-30' }),
    () => library.correctItem(id, 'd1', { owner: 'Bo' }),
    () => library.tickAction(id, 'd1'),
    () => library.addItem(id, { kind: 'note', citations: [9] }),
    () => library.addItem(id, { kind: 'note', citations: [] }),
    () => library.renameSpeaker(id, 'Nobody', 'Ana'),
    () => library.renameSpeaker(id, 'Bo', ''),
  ])
    expect(mistake).toThrow(InputError);
  expect(library.get(id)).toEqual(before);
});

test("whatever the edits and runs, the user's items stay and ids are unique", async () => {
  const { library, id, rerun } = await stored();
  const all = () => entriesOf(library.get(id).minutes).map(({ item }) => item);
  const words = fc.subarray(['roof', 'tiles', 'builder', 'gutter'], { minLength: 1 }).map((list) => list.join(' '));
  const cites = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 1, maxLength: 3 });
  const run = fc.array(fc.tuple(words, cites), { maxLength: 6 });
  const property = fc.property(fc.nat(3), fc.nat(), words, cites, run, (edit, pick, text, citations, found) => {
    const target = all()[pick % all().length]?.id;
    if (!target || edit === 0) library.addItem(id, { kind: 'action', text, citations });
    else if (edit === 1) library.correctItem(id, target, { text });
    else if (edit === 2) library.deleteItem(id, target);
    else if (target.startsWith('a')) library.tickAction(id, target);
    const own = () => new Set(all().filter(({ origin, done }) => origin === 'user' || done));
    const before = own();
    rerun({ actions: found.map(([text, citations]) => action('a1', text, citations)) });
    expect(own()).toEqual(before);
    expect(new Set(all().map((each) => each.id)).size).toBe(all().length);
  });
  fc.assert(property, { seed: 3, numRuns: 25 });
});

test('the summary follows a correction or deletion of the sentence that it repeats', async () => {
  const library = await openLibrary(folder);
  const summary = [item('s1', 'Replace the roof.', [1, 0]), item('s2', 'Speaker 1 said that the roof leaks.', [0])];
  const id = store(library, call, { ...first, summary });
  library.correctItem(id, 'd1', { text: 'Patch the roof.' });
  expect(library.deleteItem(id, 'n1').minutes.summary).toMatchObject([{ text: 'Patch the roof.', origin: 'user' }]);
});
