import { expect, test } from 'vitest';
import { item, minutesOf, spoken } from '../../test/minuting.ts';
import { indexMeeting } from '../evidence/index.ts';
import { readTranscript } from '../transcript/read.ts';
import { summaryOf } from './summary.ts';

const { transcript: depot } = await readTranscript('test/fixtures/formats/zoom.vtt', { date: '2025-03-11' });

test.each([
  ['Compressor repairs', true],
  ['Compressor Status Update', true],
  ['Merger with Siemens', false],
  ['Compressor deal with Siemens', false],
])('the summary opens with the topic "%s" only if it stands, and goes on with checked items', async (title, stands) => {
  const notes = ['The compressor is 19 years old.', 'Repairs have cost 4,200 euros.', 'A new unit is 11,500 euros.'];
  const { summary } = await minutesOf(
    depot,
    notes.map((text) => item('note', text)),
    { title },
  );
  const note = expect.toBeOneOf(notes);
  expect(summary.map(({ text }) => text)).toEqual([stands ? `Topics included: ${title}.` : note, note, note]);
  expect(depot.utterances[summary[0].citations[0]].text).toMatch(/compressor|repairs/i);
});

test('a title that the speech does not bear out gives way to a plain heading', async () => {
  const { topics } = await minutesOf(depot, [item('note', 'The compressor is 19 years old.')], { title: 'Merger' });
  expect(topics).toMatchObject([{ title: 'Other points' }]);
});

test("the notes of a call's close stay out of the summary", async () => {
  const notes = [item('note', 'The compressor is 19 years old.')];
  const { summary, topics } = await minutesOf(depot, notes, { title: 'Cold room wrap-up' });
  expect([summary.length, topics[0].notes.length]).toEqual([0, 1]);
});

test('the summary prefers the notes that the checker is surest of', async () => {
  const said = [
    'The depot will move to the ring road.',
    'The fleet needs four more vans.',
    'The supplier has released a fix for the scanners.',
  ];
  const summaryDoubting = async (doubted) => {
    const checker = async () => ({ follows: async (_, claim) => (claim === doubted ? 0 : 5) });
    const notes = said.map((text) => item('note', text));
    return (await minutesOf(spoken(said), notes, { title: 'Depot', checker })).summary.slice(1);
  };
  for (const doubted of said)
    expect(await summaryDoubting(doubted)).toMatchObject(
      said.filter((text) => text !== doubted).map((text) => ({ text })),
    );
});

test('the summary prefers news to talk about the call', async () => {
  const said = [
    'The slides are in the chat.',
    'The depot will move to the new site on the ring road once the lease on the old one has ended.',
    'The demo is on the second screen.',
    'The fleet needs four more vans before the routes to the coast can be run every day.',
    'The supplier has released a fix for the scanners that froze in the cold room.',
  ];
  const { summary } = await minutesOf(
    spoken(said),
    said.map((text) => item('note', text)),
    { title: 'Depot' },
  );
  expect(summary.slice(1).map(({ text }) => text)).toEqual(
    Array(2).fill(expect.toBeOneOf([said[1], said[3], said[4]])),
  );
});

test('a title comes from the agenda if one fits, and is never invented', async () => {
  const notes = [item('note', 'The compressor is 19 years old.')];
  const agenda = ['Apologies', 'Depot cold room'];
  expect((await minutesOf({ ...depot, agenda }, notes)).topics[0].title).toBe('Depot cold room');
  expect((await minutesOf(depot, notes, { title: 'Merger with Siemens' })).topics[0].title).not.toMatch(/Siemens/);
});

test('a plan that was changed gives way in the summary to the decision, though that is only quoted', () => {
  const said = [
    'The audit is pencilled in for the 4th of September.',
    'Agreed, the audit is on the 18th of September.',
  ];
  const plan = { id: 'n1', text: said[0], citations: [0], origin: 'model' };
  const ruling = { id: 'd1', text: said[1], citations: [1], origin: 'quote' };
  const body = { decisions: [ruling], actions: [], problems: [], topics: [{ title: 'Audit', notes: [plan] }] };
  expect(summaryOf(indexMeeting(spoken(said), 'en'), body, () => 1)).toEqual([{ ...ruling, id: 's1' }]);
});
