import { expect, test } from 'vitest';
import { spoken } from '../../../test/minuting.ts';
import { indexMeeting } from '../../evidence/index.ts';
import { withoutRepeats } from './meaning.ts';

const meeting = indexMeeting(spoken(['Hello.', 'Hello.']), 'en');
const line = (text, cited, more) => ({ id: 'x', text, citations: [cited], origin: 'model', ...more });
const task = (text, cited, owner = null, due = null) => line(text, cited, { owner, due, dueDate: null, done: false });
/** By this checker, any line repeats a longer one. */
const byLength = { isTuned: true, follows: async (printed, asked) => (asked.length - 16 < printed.length ? 3 : -3) };
const tidied = (sections, checker = byLength) =>
  withoutRepeats(meeting, { decisions: [], actions: [], problems: [], topics: [], ...sections }, checker, {});

const [FULL, SHORT] = ['Set up a call about the roof quote.', 'Discuss the quote.'];

test('of one task in two wordings the fuller stays, with the proof of both', async () => {
  const { actions } = await tidied({ actions: [task(SHORT, 0, 'Bo'), task(FULL, 1, 'Bo')] });
  expect(actions).toMatchObject([{ id: 'a1', text: FULL, owner: 'Bo', citations: [1, 0] }]);
});

test('the wording that has the owner stays, though it is the shorter', async () => {
  const { actions } = await tidied({ actions: [task(FULL, 0), task(SHORT, 1, 'Ana')] });
  expect(actions).toMatchObject([{ text: SHORT, owner: 'Ana' }]);
});

test.each([
  ['other owners', task(FULL, 0, 'Bo'), task(SHORT, 1, 'Ana')],
  ['other deadlines', task(FULL, 0, 'Bo', 'today'), task(SHORT, 1, 'Bo', 'in May')],
  ['an owner for one and a deadline for the other', task(FULL, 0, 'Bo'), task(SHORT, 1, null, 'in May')],
  ['figures of their own', task('Pay the invoice 112 in full.', 0), task('Pay invoice 113.', 1)],
  ['no word in common', task(FULL, 0), task('Book a van.', 1)],
])('two tasks stay, whatever the checker says, if they have %s', async (_, ...actions) => {
  expect((await tidied({ actions })).actions).toHaveLength(2);
});

test('a note that repeats a problem goes, with its empty topic, but one that adds to it stays', async () => {
  const fuller = 'The roof leaks over the cold room, and the landlord will not pay.';
  const topics = [
    { title: 'Roof', notes: [line('The roof leaks.', 0)] },
    { title: 'Lease', notes: [line(fuller, 1)] },
  ];
  const body = await tidied({ problems: [line('The roof leaks over the cold room.', 0)], topics });
  expect(body.topics).toMatchObject([{ title: 'Lease', notes: [{ id: 'n1', text: fuller }] }]);
  expect(body.problems).toHaveLength(1);
});

test('a checker with no adapter is not asked', async () => {
  const actions = [task(SHORT, 0), task(FULL, 1)];
  expect((await tidied({ actions }, { ...byLength, isTuned: false })).actions).toEqual(actions);
});
