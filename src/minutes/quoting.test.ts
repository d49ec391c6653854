import { expect, test } from 'vitest';
import { credulous, drafting, spotting } from '../../test/scripted.ts';
import { readTranscript } from '../transcript/read.ts';
import { writeMinutes } from './minutes.ts';
import { minutesSettings } from './options.ts';

const NEVER = /(?!)/;

/** The spotter hears `heard`, and the writer makes `item` of the passage or of each remark. */
async function minutesOf(turns, heard, item, { look = 'remark', follows } = {}) {
  const { transcript } = await readTranscript({ text: turns.join('\n') });
  const written = { confidence: 0.99, sureness: -0.2, ...item };
  const draft = drafting(({ only }) => ({ title: 'Business', items: !!only === (look === 'remark') ? [written] : [] }));
  const models = {
    writer: async () => ({ draft }),
    checker: follows === undefined ? credulous : async () => ({ follows: async () => follows }),
    spotter: spotting({ action: NEVER, decision: NEVER, ...heard }),
  };
  return writeMinutes(transcript, minutesSettings({}), models);
}

const decision = (text) => ({ kind: 'decision', text });
const task = (text, more) => ({ kind: 'action', text, ...more });
const shown = (items) => items.map(({ origin, text }) => `${origin}: ${text}`);

test('a ruling that names no subject is quoted after the proposal that it answers', async () => {
  const turns = ['Ana: Shall we close the front gate after dark?', 'Bo: Good idea.', 'Ana: That is the rule, then.'];
  const { decisions } = await minutesOf(turns, { decision: /the rule/ }, decision('The front gate is closed.'), {
    follows: -5,
  });
  expect(decisions).toMatchObject([
    { origin: 'quote', text: 'Shall we close the front gate after dark? … That is the rule, then.', citations: [2, 0] },
  ]);
});

test('nor after a proposal that was turned down on the way', async () => {
  const turns = ['Ana: Shall we close the front gate after dark?', 'Bo: No, lights.', 'Ana: That is the rule, then.'];
  const { decisions } = await minutesOf(turns, { decision: /the rule/ }, decision('The front gate is closed.'), {
    follows: -5,
  });
  expect(decisions).toEqual([]);
});

test('a short ruling is quoted alone if its figure tells what was settled', async () => {
  const turns = ['Ana: Scratch the 4th, then.', 'Bo: Agreed, the audit is on the 18th of September.'];
  const item = decision('The audit is on the 18th of September.');
  const { decisions } = await minutesOf(turns, { decision: /Agreed/ }, item, { follows: -5 });
  expect(shown(decisions)).toEqual(['quote: Agreed, the audit is on the 18th of September.']);
});

test('a doubted decision is quoted by its ruling, and not by the option whose words it shares', async () => {
  const turns = [
    'Ana: The town hall is free for the spring concert.',
    'Bo: It was freezing there.',
    'Ana: True, scrap that.',
  ];
  const item = decision('The spring concert is in the town hall.');
  const { decisions } = await minutesOf(turns, { decision: /scrap/ }, item, { follows: -5 });
  expect(shown(decisions)).toEqual([expect.stringMatching(/^quote: The town hall.* … True, scrap that\.$/)]);
});

test.each([
  ['Does anybody object? No? Ninety licences it is.', 'Fine.'],
  ['Ninety licences it is.', 'No, absolutely.'],
])('in "%s" "%s" nothing is refused', async (ruling, reply) => {
  const turns = ['Bo: I would cut the design software to ninety licences.', `Ana: ${ruling}`, `Bo: ${reply}`];
  const item = decision('The design software is cut to 90 licences.');
  const { decisions } = await minutesOf(turns, { decision: /it is\./ }, item);
  expect(shown(decisions)).toEqual([`model: ${item.text}`]);
});

test.each([
  [' by Friday', ["quote: The lease renews soon. … They want it in writing, so I'll send them notice by Friday."]],
  ['', []],
])('a promise that ends in "%s" and is badly worded gives %j', async (due, listed) => {
  const turns = ['Ana: The lease renews soon.', `Bo: They want it in writing, so I'll send them notice${due}.`];
  const item = task('Send notice of the lease.', {
    rating: -0.5,
    owner: 'Bo',
    ownerChance: 1,
    due: due.trim() || null,
  });
  const { actions } = await minutesOf(turns, { action: /I'll/ }, item);
  expect(shown(actions)).toEqual(listed);
});

test.each([
  [
    "Ana: The author sent a huge patch.\nBo: I'll write him a note about the patch.",
    'Write Ana a note about the patch.',
    'quote',
  ],
  [
    "Cy: Ana sent a huge patch.\nBo: I'll write her a note about the patch.\nAna: Hi.",
    'Write Ana a note about the patch.',
    'model',
  ],
  [
    "Ana: I sent a huge patch.\nBo: I'll write you a note about the patch.",
    'Write Ana a note about the patch.',
    'model',
  ],
  ["Ana: Two jobs left.\nBo: I'll paint the fence, you just mow the lawn.", 'Mow the lawn.', 'quote'],
  ["Ana: Two jobs left.\nBo: I'll paint the fence, you just mow the lawn.", 'Paint the fence.', 'model'],
  [
    "Ana: She needs a rota.\nBo: I'll see to it.\nAna: Then there is the parking complaint.",
    'See to the parking complaint.',
    'quote',
  ],
])('after %j, "%s" is shown as a %s', async (talk, text, origin) => {
  const { actions } = await minutesOf([talk], { action: /I'll/ }, task(text, { owner: 'Bo', ownerChance: 1 }));
  expect(actions.map((action) => action.origin)).toEqual([origin]);
});

test.each([
  ["No, you're away that week. I'll post them.", []],
  ["Great. I'll label them.", ['Ana']],
])('an offer that is answered with "%s" is a task for %j', async (reply, owners) => {
  const turns = ['Ana: I can take the samples round.', `Bo: ${reply}`];
  const { actions } = await minutesOf(turns, { action: /I can/ }, task('Take the samples round.'));
  expect(actions.map(({ owner }) => owner)).toEqual(owners);
});

test('whoever takes a promise back and asks someone else is not its owner', async () => {
  const turns = ["Ana: I'll sign the lease on Thursday. Oh, no, I'm in Leeds. Bo, could you?", 'Bo: Yes, can do.'];
  const item = task('Sign the lease.', { owner: 'Ana' });
  const { actions } = await minutesOf(turns, { action: /I'll/ }, item, { look: 'passage' });
  expect(actions).toHaveLength(1);
  expect(actions[0].owner).not.toBe('Ana');
});

test('nor is someone who only needs what the speaker promises', async () => {
  const turns = [
    "Ana: Bo, you'll need the floor plan redrawn.",
    'Bo: The joiner starts soon.',
    "Ana: You'll have it Monday.",
  ];
  const item = task('Redraw the floor plan.', { owner: 'Bo', ownerChance: 0.97 });
  const { actions } = await minutesOf(turns, { action: /redrawn/ }, item);
  expect(actions).toMatchObject([{ owner: null }]);
});

test.each([
  [1, 'note'],
  [-4, 'problem'],
])('at log odds of %d that all is well, a problem is listed as a %s', async (relief, kind) => {
  const { transcript } = await readTranscript({ text: 'Ana: The freezer door had ice on it.\nBo: I saw that too.' });
  const item = { kind: 'problem', text: 'The freezer door had ice on it.', confidence: 0.9 };
  const follows = async (_, claim) => (claim === 'Everything is fine.' ? relief : 5);
  const { problems, topics } = await writeMinutes(transcript, minutesSettings({}), {
    writer: async () => ({ draft: drafting(() => ({ title: 'Freezer', items: [item] })) }),
    checker: async () => ({ isTuned: true, follows }),
    spotter: spotting(),
  });
  expect([problems.length, topics.length]).toEqual(kind === 'note' ? [0, 1] : [1, 0]);
});

test('of a promise too long to quote, the part that the wording tells of is shown', async () => {
  const long = `Bo: I will ring the roofer, ${'since tiles fell, gutters leak, neighbours complain, insurers asked, '.repeat(5)}you see.`;
  const wording = task('Ring the roofer?', { owner: 'Bo' });
  const { actions } = await minutesOf([long, 'Ana: Good.'], { action: /roofer/ }, { ...wording, rating: 0.2 });
  expect(actions).toMatchObject([{ origin: 'quote', text: expect.stringContaining('I will ring the roofer') }]);
});
