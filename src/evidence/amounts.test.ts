import { expect, test } from 'vitest';
import { item, minutesOf, spoken } from '../../test/minuting.ts';
import { withSpokenAmounts } from './amounts.ts';
import { indexMeeting } from './meeting.ts';

test.each([
  ['We pay two forty euros.', 'The fee is 2.40 euros.', 'The fee is two forty euros.'],
  ['We pay two forty euros.', 'The fee is 240 euros.', 'The fee is two forty euros.'],
  ['Twelve fifty a unit.', 'A unit costs £12.50.', 'A unit costs twelve fifty.'],
  ['It is twenty-nine ninety-nine.', 'It costs $2,999.', 'It costs twenty-nine ninety-nine.'],
])('an amount with two readings keeps its words: %s %s', (said, written, shown) => {
  expect(withSpokenAmounts(indexMeeting(spoken([said]), 'en'), written, [0])).toBe(shown);
});

test.each([
  ['We pay two hundred and forty euros.', 'The fee is 240 euros.'],
  ['Two forty, I mean 240 euros.', 'The fee is 240 euros.'],
  ['We meet in room two forty.', 'The meeting is in room 240.'],
  ['We pay two forty euros.', 'The fee is 250 euros.'],
])('any other figure is left to the checks: %s %s', (said, written) => {
  expect(withSpokenAmounts(indexMeeting(spoken([said]), 'en'), written, [0])).toBe(written);
});

test.each([
  [['The grant is eight thousand.', 'Lunch is four pounds.'], 'The grant is 8,000 dollars.', 'The grant is 8,000.'],
  [['The grant is eight thousand.'], 'The grant is €8,000 a year.', 'The grant is 8,000 a year.'],
  [['The grant is eight thousand.', 'Lunch is four quid.'], 'The grant is £8,000.', 'The grant is £8,000.'],
])('a currency stays only if someone used it: %j %s', (said, written, shown) => {
  expect(withSpokenAmounts(indexMeeting(spoken(said), 'en'), written, [0])).toBe(shown);
});

test("the minutes do not print the writer's guess at an amount", async () => {
  const talk = spoken(['The membership costs two forty euros for an institution.']);
  const { topics } = await minutesOf(talk, [item('note', 'The membership costs 2.40 euros.')]);
  expect(topics[0].notes).toMatchObject([{ text: 'The membership costs two forty euros.' }]);
});
