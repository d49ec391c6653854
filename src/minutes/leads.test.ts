import { expect, test } from 'vitest';
import { credulous, drafting, spotting } from '../../test/scripted.ts';
import { readTranscript } from '../transcript/read.ts';
import { writeMinutes } from './minutes.ts';
import { minutesSettings } from './options.ts';

/** The writer finds `first` in every passage, and on a second look what `again` makes of the speech. */
async function minutesOf(source, again, first = [], { confidence = 0.9, sureness, ...heard } = {}) {
  const { transcript } = await readTranscript(source);
  const looks = [];
  const draft = drafting(({ only, sentences, remark }) => {
    const speech = sentences.flatMap(({ words }) => words).join(' ');
    if (only) looks.push(speech);
    const items = only ? again(speech, remark).map((text) => ({ kind: only, text })) : first;
    return { title: 'Business', items: items.map((item) => ({ confidence, sureness, ...item })) };
  });
  const models = { writer: async () => ({ draft }), checker: credulous, spotter: spotting(heard) };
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

test('a spotted promise that the writer doubts is no action', async () => {
  const { actions, looks } = await minutesOf(call, () => ['Email the results to the landlord.'], [], {
    confidence: 0.5,
    sureness: -0.2,
  });
  expect([looks.length, actions]).toEqual([1, []]);
});

test('a promise does not vouch for a refused task that the writer words in its place', async () => {
  const text =
    "Ana: Could we ask volunteers to pack?\nBo: No, we can't.\nAna: Fine. I'll book the removal van for the library by Friday.";
  expect((await minutesOf({ text }, () => ['Ask volunteers to pack.'])).actions).toEqual([]);
});

test('a task that was quoted gives way to a wording that stands', async () => {
  const first = [{ kind: 'action', text: 'Email the 40 results to the landlord.' }];
  const { actions } = await minutesOf(call, () => ['Email the results to the landlord.'], first);
  expect(actions).toMatchObject([{ origin: 'model', owner: 'Bo', due: 'tomorrow' }]);
});

test("a remark's owner is not whoever promised something else beside it", async () => {
  const text =
    'Ana: Someone will keep working on the garden plan. I have to finish the garden budget myself.\nBo: Good.';
  const { actions } = await minutesOf({ text }, () => ['Keep working on the garden plan.'], [], { action: /Someone/ });
  expect(actions.filter(({ owner }) => owner !== null)).toEqual([]);
});

const posters = {
  text: "Colin: I'll print the posters for the opening.\nIngrid: You've got the removals. I'll print the posters for the opening by Monday.",
};

test('a second look does not give a task back to its first taker', async () => {
  const first = [{ kind: 'action', text: 'Print the posters by Monday.', owner: 'Ingrid', due: 'by Monday' }];
  const { actions } = await minutesOf(posters, () => ['Print the posters for the opening.'], first);
  expect(actions).toHaveLength(1);
  expect(actions[0].owner).not.toBe('Colin');
});

test('a ruling that a decision has overtaken is not quoted', async () => {
  const text =
    'Ana: Agreed, the annual stock audit is on Monday.\nBo: The plant is shut then.\nAna: Agreed, the stock audit moves to Thursday.';
  const { decisions } = await minutesOf({ text }, () => [], [
    { kind: 'decision', text: 'The stock audit moves to Thursday.' },
  ]);
  expect(decisions).toMatchObject([{ text: 'The stock audit moves to Thursday.' }]);
});

test("a server's task, which comes with no real probability, is kept", async () => {
  const { actions } = await minutesOf(call, () => ['Email the results to the landlord.'], [], { confidence: 0.75 });
  expect(actions).toMatchObject([{ owner: 'Bo', due: 'tomorrow' }]);
});

test.each([
  ["Ana: We need to update the website.\nBo: I'll send the invoice by Friday.", 'Update the website.'],
  ["Ana: The slides for the board are ready to send.\nBo: I'll send the invoice by Friday.", 'Send the slides.'],
])('a promise lends its owner and deadline to no other task: %s', async (text, task) => {
  const { actions } = await minutesOf({ text }, () => [task], [], { action: /need to|I'll/ });
  expect(actions.filter(({ owner, due }) => owner || due)).toEqual([]);
});

test('the date in a task is not cut from it', async () => {
  const text = "Ana: The caterer has cancelled.\nBo: I'll move the launch party to Friday.";
  const { actions } = await minutesOf({ text }, () => ['Move the launch party to Friday.']);
  expect(actions).toMatchObject([{ text: 'Move the launch party to Friday.', owner: 'Bo' }]);
});

test('a ruling that only hands out work is no decision', async () => {
  const text = 'Colin: Who has time?\nAna: Agreed, Colin will print the big posters for the opening.';
  expect((await minutesOf({ text }, () => [])).decisions).toEqual([]);
});

test('two promises in one utterance each keep their own deadline', async () => {
  const text =
    "Ana: Where are we on the repairs?\nBo: I'll order the new hinges today. I'll paint the garden gate by Friday.";
  const { actions } = await minutesOf({ text }, (_, remark) => [
    remark.includes('hinges') ? 'Order the new hinges.' : 'Paint the garden gate.',
  ]);
  expect(actions).toMatchObject([
    { text: 'Order the new hinges.', owner: 'Bo', due: 'today' },
    { text: 'Paint the garden gate.', owner: 'Bo', due: 'by Friday' },
  ]);
});

test('a request and its answer are one task, which cites both', async () => {
  const text = "Ana: The fire exit sign is broken. Can you get that sorted?\nBo: Yes, I'll do it tomorrow.";
  const { actions, looks } = await minutesOf({ text }, () => ['Fix the broken fire exit sign.']);
  expect(looks).toHaveLength(1);
  expect(actions).toMatchObject([{ owner: 'Bo', due: 'tomorrow', citations: [0, 1] }]);
});

test('a quiet ruling that only the spotter heard is quoted, unless it names no subject', async () => {
  const text =
    "Ana: Nobody uses the fax line any more.\nBo: True.\nAna: So let's drop the old fax line in reception. Yes, let's drop it.";
  const { decisions } = await minutesOf({ text }, () => [], [], { decision: /let's drop/ });
  expect(decisions).toMatchObject([{ text: "So let's drop the old fax line in reception.", origin: 'quote' }]);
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
