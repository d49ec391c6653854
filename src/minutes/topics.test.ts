import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexMeeting } from '../evidence/index.ts';
import { trimNotes } from './notes.ts';
import { topicsOf } from './topics.ts';

/** Each title stands for a passage of one line, which says the title's words and `everywhere`. */
function headings(titles, { agenda = [], everywhere = '' } = {}) {
  const utterances = titles.map((title) => ({ speaker: 'Bo', start: null, end: null, text: `${title} ${everywhere}` }));
  const parts = titles.map((title, at) => ({ title, notes: [at], range: { start: at, end: at + 1 } }));
  return topicsOf(indexMeeting({ title: null, date: null, utterances }, 'en'), parts, agenda);
}

test('passages that go on with one subject share the first one’s heading', () => {
  expect(headings(['Boiler replacement', 'Quotes for the boiler', 'Summer fair', 'Boiler warranty'])).toEqual([
    { title: 'Boiler replacement', notes: [0, 1] },
    { title: 'Summer fair', notes: [2] },
    { title: 'Boiler warranty', notes: [3] },
  ]);
});

test.each([
  ['a word that names no subject', ['Roof update', 'Budget update', 'Fair'], {}],
  ['the subject of the whole meeting', ['School roof', 'School budget', 'Fair', 'Trips'], { everywhere: 'school' }],
  ['a word of two agenda headings', ['Boiler quotes', 'Boiler safety'], { agenda: ['Boiler quotes', 'Boiler safety'] }],
])('%s joins nothing', (_, titles, options) => {
  expect(headings(titles, options).map(({ title }) => title)).toEqual(titles);
});

test('a chain of titles does not drift to another subject', () => {
  expect(headings(['Boiler cost', 'Boiler and roof', 'Roof tiles']).map(({ notes }) => notes)).toEqual([[0, 1], [2]]);
});

test('every note is kept once, in order', () => {
  const title = fc.subarray(['boiler', 'roof', 'fair', 'update'], { minLength: 1 }).map((words) => words.join(' '));
  fc.assert(
    fc.property(fc.array(title), (titles) => {
      expect(headings(titles).flatMap(({ notes }) => notes)).toEqual([...titles.keys()]);
    }),
    { seed: 1 },
  );
});

test('a long topic gives up its last notes before a short one gives up its second', () => {
  const topics = [
    { title: 'Demo', notes: [5, 5, 5, 5, 5, 5] },
    { title: 'Budget', notes: [5, 4.8] },
  ].map(({ title, notes }) => ({ title, notes: notes.map((weight) => ({ weight })) }));
  expect(trimNotes(topics, 6, ({ weight }) => weight).map(({ notes }) => notes.length)).toEqual([4, 2]);
});
