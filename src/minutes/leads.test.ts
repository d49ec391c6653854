import { expect, test } from 'vitest';
import { credulous, drafting, spotting } from '../../test/scripted.ts';
import { readTranscript } from '../transcript/read.ts';
import { writeMinutes } from './minutes.ts';
import { minutesSettings } from './options.ts';

/** The writer finds `first` in every passage, and on a second look what `again` makes of the speech. */
async function minutesOf(source, again, first = [], { confidence = 0.9, rating, ...heard } = {}) {
  const { transcript } = await readTranscript(source);
  const looks = [];
  const draft = drafting(({ only, sentences, remark }) => {
    const speech = sentences.flatMap(({ words }) => words).join(' ');
    if (only) looks.push(speech);
    const items = only ? again(speech, remark).map((text) => ({ kind: only, text })) : first;
    return { title: 'Business', items: items.map((item) => ({ confidence, rating, ...item })) };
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

test.each([
  [0.1, 1],
  [-0.2, 0],
])('a wording that is rated %d gives %i action', async (rating, count) => {
  const undated = { text: call.text.replace(' tomorrow', '') };
  const { actions } = await minutesOf(undated, () => ['Email the results to the landlord.'], [], { rating });
  expect(actions).toHaveLength(count);
});

test('a deadline that is said just after its promise is kept with the first wording', async () => {
  const text =
    "Bo: I'll email the survey results to the landlord. I will get those results over to the landlord by Friday.\nAna: Good.";
  const { actions, looks } = await minutesOf({ text }, () => ['Email the results to the landlord.']);
  expect(looks).toHaveLength(2);
  expect(actions).toMatchObject([{ owner: 'Bo', due: 'by Friday' }]);
});

test.each([
  ['takes the place of the first', 'Email the landlord.', ['Email the survey results to the landlord.']],
  [
    'drops a first that mixed it up',
    'Ask the landlord to repair the lift tomorrow.',
    ['Email the survey results to the landlord.'],
  ],
  ['leaves the first if it finds none', 'Email the survey results to the landlord.', []],
  [
    'leaves the first if it is a question',
    'Email the survey results to the landlord.',
    ['Email the landlord, will I?'],
  ],
])('the look at a promise %s', async (_, text, again) => {
  const { actions } = await minutesOf(call, () => again, [{ kind: 'action', text, owner: 'Bo' }]);
  expect(actions).toMatchObject([{ text: 'Email the survey results to the landlord.', owner: 'Bo' }]);
});

test('a task that is worded where it was asked for and where it was taken over is listed once, with both', async () => {
  const first = [{ kind: 'action', text: 'Write the budget section.', owner: 'Anders Vik', due: 'by Thursday' }];
  const again = (_, remark) => (remark.includes('Anders') ? ['Take the budget section.'] : []);
  const heard = { action: /could you|I'll|You'll/ };
  const { actions } = await minutesOf('bench/meetings/task-handed-on.txt', again, first, heard);
  expect(actions).toMatchObject([{ owner: 'Anders Vik', citations: expect.arrayContaining([4]) }]);
});

test('a task that keeps the deadline of the first look keeps its proof too', async () => {
  const first = [{ kind: 'action', text: 'Write the budget section.', owner: 'Anders Vik', due: 'by Thursday' }];
  const again = () => ['Write the budget section.'];
  const { actions } = await minutesOf('bench/meetings/task-handed-on.txt', again, first, { action: /I can write/ });
  expect(actions).toMatchObject([{ due: 'by Thursday', citations: expect.arrayContaining([4]) }]);
});

test('a ruling that names its choice stands, though another was refused before it', async () => {
  const again = (_, remark) => (remark.includes('agreed') ? ["The Mill Lane branch goes with Harker's."] : []);
  const { decisions } = await minutesOf('bench/meetings/option-rejected.txt', again);
  expect(decisions).toMatchObject([{ text: "The Mill Lane branch goes with Harker's." }]);
});

test('a promise that the first look tells of twice is listed once', async () => {
  const first = ['Email the landlord the results.', 'Tell the landlord what the tenants want.'];
  const drafted = first.map((text) => ({ kind: 'action', text, owner: 'Bo' }));
  const { actions } = await minutesOf(call, () => ['Email the survey results to the landlord.'], drafted);
  expect(actions).toMatchObject([{ text: 'Email the survey results to the landlord.' }]);
});

test('what "we" will do, and then one of us promises, is that person\'s', async () => {
  const text = `Ana: The lift is still out. We will post an update on the lift for the tenants.
Bo: Yes, I'll post an update on the lift for the tenants tomorrow.`;
  const { actions } = await minutesOf({ text }, () => ['Post an update on the lift for the tenants.']);
  expect(actions).toMatchObject([{ owner: 'Bo', due: 'tomorrow' }]);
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

test('a quiet ruling is worded on a second look, in place of its quotation', async () => {
  const text =
    'Bo: What now?\nAna: Agreed, we replace the cold room before the summer rush, whatever the landlord says.';
  for (const first of [[], [{ kind: 'decision', text: 'The 3 cold rooms will be replaced before the summer rush.' }]]) {
    const { decisions } = await minutesOf({ text }, () => ['The cold room will be replaced.'], first);
    expect(decisions).toMatchObject([{ text: 'The cold room will be replaced.', origin: 'model' }]);
  }
});

test.each([
  [
    'was refused',
    'Ana: Could we hire movers for the archive?\nBo: No, too expensive.\nAna: Okay, agreed.',
    'Movers will be hired for the archive.',
  ],
  [
    'was refused in words that the ruling completes',
    'Ana: Could we hire movers for the archive?\nBo: No, movers are too expensive.\nAna: Okay, agreed, the archive can wait.',
    'Movers will be hired for the archive.',
  ],
  [
    'is overtaken',
    'Ana: Agreed, the annual stock audit is on Monday.\nBo: The plant is shut.\nAna: Agreed, the annual stock audit is on Thursday.',
    'The annual stock audit is on Monday.',
  ],
  [
    'is voted down',
    'Ana: Agreed, oak doors for the main hall.\nBo: I move that we buy the oak doors.\nAna: All in favor? The motion fails.',
    'The main hall will have oak doors.',
  ],
  [
    'is the next item',
    "Bo: Shall we?\nAna: Okay, that's agreed. Next, the old van might be sold.",
    'The old van might be sold.',
  ],
  [
    'hands out work',
    'Ana: Agreed, Colin will print the big posters.\nColin: I am away.',
    'Colin will print the big posters.',
  ],
])('the wording of a ruling is no decision if it %s', async (_, text, wording) => {
  const { decisions } = await minutesOf({ text }, (_, remark) => (remark && !/Thursday/.test(remark) ? [wording] : []));
  expect(decisions.map(({ text }) => text)).not.toContain(wording);
});

test('a promise may settle something too', async () => {
  const text = "Ana: Eight is too early.\nBo: Agreed, I'll move the weekly review to nine.";
  const { decisions } = await minutesOf({ text }, () => ['The weekly review moves to nine.']);
  expect(decisions).toMatchObject([{ text: 'The weekly review moves to nine.' }]);
});

test('a bare assent does not list a decision twice', async () => {
  const text = 'Ana: I think we should drop the old fax line in reception and use email.\nBo: Agreed.';
  const first = [{ kind: 'decision', text: 'The old fax line will be dropped.' }];
  const { decisions } = await minutesOf({ text }, () => ['Reception will use email.'], first);
  expect(decisions).toHaveLength(1);
});

test('a task after a change of subject is read with what follows it, and not with the item before', async () => {
  const text = `Ana: The lift contract is up for a vote. Any other business? I'll follow up on this one. It came in last month, and we have talked about it twice since then. It is the roof survey.`;
  const { looks } = await minutesOf({ text }, () => []);
  expect(looks).toEqual([expect.stringMatching(/^Any other business.*roof survey\.$/)]);
});

test('a vote that is quoted has its amendment', async () => {
  const text =
    'Ana: I move that we hire the pool builder for 31,000.\nBo: Can I amend that to a ceiling of 34,000 for the pool?\nAna: Fine. All in favor? The motion passes.';
  const { decisions } = await minutesOf({ text }, () => ['The pool builder is hired for 99,000.']);
  expect(decisions).toMatchObject([{ origin: 'quote', text: expect.stringMatching(/31,000.*34,000.*passes/) }]);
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

test('a vote that is worded without what sets it apart from the next is quoted', async () => {
  const vote = (place, outcome) =>
    `Motion to approve the permit for ${place}. Second. All in favor? The motion ${outcome}.`;
  const text = `Ana: ${vote('11 Alder Street', 'carries')}\nBo: ${vote('18 Birch Street', 'fails')}`;
  const { decisions } = await minutesOf({ text }, () => ['The permit is approved.']);
  expect(decisions.map(({ text }) => text)).toEqual([
    expect.stringMatching(/11 Alder.*carries/),
    expect.stringMatching(/18 Birch.*fails/),
  ]);
});

test('a ruling with a date of its own is listed beside a decision on the same project', async () => {
  const text =
    'Ana: Agreed, the branch moves to the old post office.\nBo: The carpet is late.\nAna: Then we have decided on 16 June for the opening.';
  const first = [{ kind: 'decision', text: 'The branch moves to the old post office.' }];
  const { decisions } = await minutesOf({ text }, () => ['The branch opening moves to 16 June.'], first);
  expect(decisions).toHaveLength(2);
});

const PRESENTING = 'The new panel lists the open tickets by age. '.repeat(40);

test.each([
  ['a plan late in a presentation is no task', `${PRESENTING}We will look at exports.`, 0],
  ['but is one in conversation', `${PRESENTING}\nBo: Nice.\nAna: We will look at exports.`, 1],
  ['or with a time', `${PRESENTING}We will look at exports by Friday.`, 1],
  ['or as a promise', `${PRESENTING}I will look at exports.`, 1],
])('%s', async (_, speech, count) => {
  const { actions } = await minutesOf({ text: `Bo: Go ahead.\nAna: ${speech}` }, () => ['Look at exports.']);
  expect(actions).toHaveLength(count);
});

test("a ruling late in the chair's long turn is worded, but never quoted", async () => {
  const text = `Bo: Go ahead.\nAna: ${PRESENTING}\nAna: ${PRESENTING}So agreed, the weekly review moves to the big room. ${PRESENTING}`;
  const worded = await minutesOf({ text }, () => ['The weekly review moves to the big room.']);
  expect(worded.decisions).toMatchObject([{ origin: 'model' }]);
  expect((await minutesOf({ text }, () => [])).decisions).toEqual([]);
});

test('a ruling stands whose subject was named in the question before it', async () => {
  const text = "Ana: Do we need the appendix?\nBo: It is hard to say.\nAna: Let's leave it in for now.";
  const { decisions } = await minutesOf({ text }, () => ['The appendix is left in for now.'], [], {
    decision: /leave it/,
  });
  expect(decisions).toMatchObject([{ text: 'The appendix is left in for now.' }]);
});

test.each([
  [0.8, 1],
  [0.65, 0],
])('a ruling to which the spotter gives %d makes %i decision, however well it is worded', async (chance, count) => {
  const { transcript } = await readTranscript({ text: "Ana: Let's hold the fair in the yard.\nBo: Yes, good." });
  const item = { kind: 'decision', text: 'The fair is held in the yard.', confidence: 0.99, sureness: -0.1 };
  const draft = drafting(({ only }) => ({ title: 'Fair', items: only ? [item] : [] }));
  const spots = async () => [chance, 0.01].map((decision) => ({ action: 0.01, decision }));
  const models = { writer: async () => ({ draft }), checker: credulous, spotter: async () => ({ spots }) };
  expect((await writeMinutes(transcript, minutesSettings({}), models)).decisions).toHaveLength(count);
});
