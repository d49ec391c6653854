import { expect, test } from 'vitest';
import { item, minutesOf, spoken } from '../../test/minuting.ts';
import { indexMeeting } from './meeting.ts';
import { withSpokenVersions } from './versions.ts';

const ATLAS = 'Atlas 7.6 is out.';
const LATER = 'Well, yes, so that is how it was, I think. '.repeat(5);
const CLIENT = 'On the client side, 3.2 is nearly ready, a bit like Atlas.';

test.each([
  ['Atlas 3.2 is nearly ready.', 'Version 3.2 is nearly ready.'],
  ['Publish Atlas 3.2 after Atlas 7.6.', 'Publish version 3.2 after Atlas 7.6.'],
])("a product is not given another's version: %s", (written, shown) => {
  expect(withSpokenVersions(indexMeeting(spoken([ATLAS, LATER, CLIENT]), 'en'), written)).toBe(shown);
});

test.each([
  ['is of the same major version', [ATLAS, LATER, 'Next comes 7.7.'], 'Atlas 7.7 is next.'],
  ['was named shortly before it', [ATLAS, 'Next comes 8.0.'], 'Atlas 8.0 is next.'],
  ['was named straight after it', [ATLAS, LATER, 'Next comes v8.0 of Atlas.'], 'Atlas 8.0 is next.'],
  ['has no other version', ['Now Atlas.', LATER, 'Next comes 8.0.'], 'Atlas 8.0 is next.'],
  ['has a version that nobody said, for the checks to fail', [ATLAS, LATER, CLIENT], 'Atlas 9.1 is next.'],
])('a product stays if it %s', (_, said, written) => {
  expect(withSpokenVersions(indexMeeting(spoken(said), 'en'), written)).toBe(written);
});

test("the minutes do not print the writer's guess at a product", async () => {
  const { topics } = await minutesOf(spoken([ATLAS, LATER, CLIENT]), [item('note', 'Atlas 3.2 is nearly ready.')]);
  expect(topics[0].notes).toMatchObject([{ text: 'Version 3.2 is nearly ready.' }]);
});
