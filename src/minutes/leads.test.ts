import { expect, test } from 'vitest';
import { credulous, drafting } from '../../test/scripted.ts';
import { readTranscript } from '../transcript/read.ts';
import { writeMinutes } from './minutes.ts';
import { minutesSettings } from './options.ts';

/** The writer finds `first` in every passage, and on a second look what `again` makes of the speech. */
async function minutesOf(source, again, first = []) {
  const { transcript } = await readTranscript(source);
  const looks = [];
  const draft = drafting(({ only, sentences }) => {
    const speech = sentences.flatMap(({ words }) => words).join(' ');
    if (only) looks.push(speech);
    const items = only ? again(speech).map((text) => ({ kind: only, text })) : first;
    return { title: 'Business', items: items.map((item) => ({ confidence: 0.6, ...item })) };
  });
  const models = { writer: async () => ({ draft }), checker: credulous };
  return { ...(await writeMinutes(transcript, minutesSettings({ detail: 'full' }), models)), looks };
}

const call = {
  text: `Ana: The tenants' survey came back, and most of them want the lift repaired first.
Bo: That fits what we heard. I'll email the results to the landlord tomorrow.
Ana: Thanks. Now I'm going to click on this chart, and you can see the replies by floor.`,
};

test('a promise that the writer overlooked gets a second look, and a step of a demo is no action', async () => {
  const demo = { kind: 'action', text: 'Click on the chart of replies by floor.', owner: 'Ana' };
  const { actions, looks } = await minutesOf(call, () => ['Email the results to the landlord.'], [demo]);
  expect(looks).toHaveLength(1);
  expect(actions).toMatchObject([{ text: 'Email the results to the landlord.', owner: 'Bo' }]);
});

test('a promise that is recorded gets none', async () => {
  const first = [{ kind: 'action', text: 'Email the results to the landlord.', owner: 'Bo' }];
  expect((await minutesOf(call, () => [], first)).looks).toEqual([]);
});

test('each of thirty like votes is listed, and one with the wrong outcome is quoted instead', async () => {
  const approved = (speech) => [`The parking permit for ${/\d+ \w+ Street/.exec(speech)[0]} is approved.`];
  const miscount = { kind: 'note', text: 'Thirty parking permits were approved.' };
  const { decisions, topics } = await minutesOf('bench/meetings/motions.txt', approved, [miscount]);
  expect(topics).toEqual([]);
  expect(decisions).toHaveLength(30);
  expect(decisions.filter(({ origin }) => origin === 'quote').map(({ text }) => text)).toEqual(
    ['53 Grove', '130 Ridge', '186 Bridge'].map(
      (place) => `Motion to approve the parking permit for ${place} Street. … The motion fails.`,
    ),
  );
});
