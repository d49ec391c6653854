import { describe, expect, test } from 'vitest';
import { item, minutesOf, spoken } from '../../test/minuting.ts';
import { readTranscript } from '../transcript/read.ts';

const { transcript: depot } = await readTranscript('test/fixtures/formats/zoom.vtt', { date: '2025-03-11' });
const NO_RULING = { decision: /^$/ };

describe('what the writer says is checked', () => {
  test('a wrong owner and an invented deadline give way to the speech', async () => {
    const { actions } = await minutesOf(depot, [
      item('action', 'Send the purchase order.', { owner: 'Tom Whitlock', due: 'by Monday' }),
    ]);
    expect(actions).toMatchObject([
      { owner: 'Okafor, Adaeze (Finance)', dueDate: '2025-03-14', origin: 'model', done: false },
    ]);
    expect(depot.utterances[actions[0].citations[0]].text).toContain('purchase order');
  });

  test('a likely action that fails is quoted, and a note that fails is dropped and counted', async () => {
    const { actions, topics, dropped } = await minutesOf(depot, [
      item('action', 'Book 3 refrigerated trailers.'),
      item('note', 'Repairs have cost 9,900 euros since November.'),
      item('note', 'The compressor is 19 years old.'),
    ]);
    expect(actions).toMatchObject([
      { origin: 'quote', text: expect.stringContaining('I will book a refrigerated trailer') },
    ]);
    expect(topics).toMatchObject([{ title: 'Cold room', notes: [{ text: 'The compressor is 19 years old.' }] }]);
    expect(dropped).toBe(1);
  });

  test('a deadline that was said for the task is kept, though another date follows', async () => {
    const talk = spoken([
      'Ana, can you confirm the booking by Friday?',
      'Yes, will do.',
      'Next. We had said the 2nd of June.',
    ]);
    const { actions } = await minutesOf(talk, [
      item('action', 'Confirm the booking.', { owner: 'Ana', due: 'by Friday' }),
    ]);
    expect(actions).toMatchObject([{ owner: 'Ana', due: 'by Friday' }]);
  });

  test("the owner's promise is cited by its deadline, though it shares no word with the task", async () => {
    const talk = spoken(['Get contract reviewers for the files. You know that agency.', "I do, I'll call them today."]);
    const { actions } = await minutesOf(talk, [
      item('action', 'Get contract reviewers.', { owner: 'Ana', due: 'today' }),
    ]);
    expect(actions).toMatchObject([{ owner: 'Ana', due: 'today', citations: [0, 1] }]);
  });

  test.each([
    ['has no part in it', 'Cy', 'Bo'],
    ['is named in it', 'Ana', null],
  ])("a task promised word for word, where the writer's owner %s", async (_, proposed, owner) => {
    const call = spoken(["The deck came from Ana. I'll post the slides and share them."]);
    for (const speaker of ['Ana', 'Cy']) call.utterances.unshift({ speaker, start: null, end: null, text: 'Morning.' });
    const { actions } = await minutesOf(call, [item('action', 'Post the slides and share them.', { owner: proposed })]);
    expect(actions).toMatchObject([{ owner }]);
  });

  test.each([
    ['Talk to Bo about the lease.', 'quote'],
    ['Write Bo about the lease.', 'quote'],
    ['Talk to Ana about the lease.', 'model'],
  ])('a task is not worded so that it turns to its own owner: %s', async (text, origin) => {
    const call = spoken(['Ana wrote about the lease. I will talk to her about the lease on Monday.', 'Good.']);
    const { actions } = await minutesOf(call, [item('action', text)]);
    expect(actions).toMatchObject([{ owner: 'Bo', origin }]);
  });

  test('"we" can date a task that they name, and a promise of something else gives it no owner', async () => {
    const call = spoken([
      'Lena has been working on the seating spec, which we will share with the wider community for feedback.',
      "We'll have the seating spec up by Friday. I'll make sure that you are aware.",
    ]);
    call.utterances[1].speaker = 'Bo';
    const { actions } = await minutesOf(
      call,
      [item('action', 'Share the seating spec with the wider community.', { owner: 'Bo', due: 'by Friday' })],
      { heard: { action: /will share/ } },
    );
    expect(actions).toMatchObject([{ owner: null, due: 'by Friday' }]);
  });

  test.each([
    ['The guide is for new laptop installs on the office network, at first.', 1],
    ['The guide to new laptop installs on the office network takes 20 minutes.', 2],
  ])('after a note that says as much, "%s" leaves %d', async (second, count) => {
    const call = spoken([
      'The guide is aimed at new laptop installs on the office network, the first run, and takes 20 minutes.',
    ]);
    const notes = ['The guide is aimed at new laptop installs on the office network, for their run.', second];
    const { topics } = await minutesOf(
      call,
      notes.map((text) => item('note', text)),
    );
    expect(topics[0].notes).toHaveLength(count);
  });

  test('a task of nobody in particular keeps only the deadline that the writer saw', async () => {
    const talk = spoken(['We will send the rota to the staff by Friday.', 'Good.']);
    const dueWhen = async (due) => (await minutesOf(talk, [item('action', 'Send the rota.', { due })])).actions[0].due;
    expect([await dueWhen('Friday'), await dueWhen('tomorrow')]).toEqual(['by Friday', null]);
  });

  test('a task is not also a decision, nor an open problem also a task', async () => {
    const { decisions, actions, problems } = await minutesOf(depot, [
      item('decision', 'The cold room will be replaced.'),
      item('decision', 'José Núñez will book a refrigerated trailer.'),
      item('action', 'Book a refrigerated trailer.'),
      item('action', 'Check whether the wiring can take the new unit.'),
      item('problem', 'It is unknown whether the wiring can take the new unit.'),
    ]);
    expect([...decisions, ...actions, ...problems].map(({ text }) => text)).toEqual([
      'The cold room will be replaced.',
      'Book a refrigerated trailer.',
      'It is unknown whether the wiring can take the new unit.',
    ]);
  });

  test('a last clause that was not said, or was only supposed, is cut off', async () => {
    const talk = spoken([
      'Packing the books ourselves would take the staff two weeks.',
      'Then we are agreed, we hire the movers for the books.',
      'The carpet is late, and the painters are still on the top floor.',
    ]);
    const { decisions, topics } = await minutesOf(talk, [
      item('decision', 'The movers are hired for the books, and the staff will pack for two weeks.'),
      item('note', 'The carpet is late for now, which has upset several regular visitors.'),
    ]);
    expect([...decisions, ...topics[0].notes].map(({ text }) => text)).toEqual([
      'The movers are hired for the books.',
      'The carpet is late for now.',
    ]);
  });

  test('a sentence in the right words that does not follow is cut, dropped or quoted', async () => {
    const asked = [];
    const follows = async (speech, claim) =>
      asked.push(speech) && (/wiring can|^The compressor is 19 years old\.$/.test(claim) ? 5 : -5);
    const { decisions, problems, topics, dropped } = await minutesOf(
      depot,
      [
        item('note', 'The compressor is 19 years old, and the cold room cost 4,200 euros in repairs.'),
        item('note', 'The repairs are 19 years old.'),
        item('decision', 'The cold room will be replaced.'),
        item('problem', 'It is unknown whether the wiring can take the new unit.'),
      ],
      { checker: async () => ({ follows }) },
    );
    expect(topics[0].notes.map(({ text }) => text)).toEqual(['The compressor is 19 years old.']);
    expect([...decisions, ...problems].map(({ origin }) => origin)).toEqual(['quote', 'model']);
    expect(dropped).toBe(2);
    expect(asked[0]).toContain(' José Núñez: Replace it. The compressor is nineteen years old');
  });

  test('a doubted decision loses its reason, and not its outcome', async () => {
    const talk = spoken(['The plant is shut on the 4th for the boiler.', 'Agreed, the audit moves to the 18th.']);
    const follows = async (_, claim) => (claim.includes(', so') ? -5 : 5);
    const { decisions } = await minutesOf(
      talk,
      [item('decision', 'The plant is shut on the 4th, so the audit moves to the 18th.')],
      { checker: async () => ({ follows }) },
    );
    expect(decisions).toMatchObject([{ text: 'The audit moves to the 18th.', origin: 'model' }]);
  });

  test('a note that the writer was unsure of needs more from the checker', async () => {
    const notes = [
      item('note', 'The compressor is 19 years old.', { sureness: -0.1 }),
      item('note', 'Repairs have cost 4,200 euros.', { sureness: -0.9 }),
    ];
    const { topics } = await minutesOf(depot, notes, { checker: async () => ({ follows: async () => 2 }) });
    expect(topics[0].notes).toMatchObject([{ text: notes[0].text }]);
  });

  test('a task in the passive is no decision', async () => {
    const talk = spoken(['We need the order for the ladders.', 'Agreed, I will send the order for the ladders.']);
    const minutes = await minutesOf(talk, [
      item('decision', 'The order for the ladders will be sent by Ana.'),
      item('action', 'Send the order for the ladders.', { owner: 'Ana' }),
    ]);
    expect(minutes).toMatchObject({ decisions: [], actions: [{ owner: 'Ana' }] });
  });

  test('a decision that ends by handing out work keeps its start, and the work is an action', async () => {
    const talk = spoken(["We're agreed, we go with Harker's removals.", "I'll confirm the booking with them."]);
    const minutes = await minutesOf(talk, [
      item('decision', "The branch goes with Harker's removals, and Ana will confirm the booking with them."),
      item('action', 'Confirm the booking.', { owner: 'Ana' }),
    ]);
    expect(minutes).toMatchObject({
      decisions: [{ text: "The branch goes with Harker's removals." }],
      actions: [{ owner: 'Ana' }],
    });
  });

  test('of two notes that are equally in doubt, the one that matters more stands', async () => {
    const texts = ['The compressor is 19 years old.', 'Repairs have cost 4,200 euros.'];
    const follows = async (premise) => ({ [texts[0]]: -0.5, [texts[1]]: 1.5 })[premise] ?? -0.1;
    const notes = texts.map((text) => item('note', text, { sureness: -0.3 }));
    const { topics } = await minutesOf(depot, notes, { checker: async () => ({ follows, isTuned: true }) });
    expect(topics[0].notes).toMatchObject([{ text: texts[1] }]);
  });

  test('an action that the writer could hardly word is quoted, and chairing makes nobody an owner', async () => {
    const talk = spoken([
      'I will order the new ladders tomorrow.',
      'Let me start with the gutters. We will clear the gutters on Friday.',
    ]);
    const { actions } = await minutesOf(talk, [
      item('action', 'Order the ladders.', { sureness: -0.9 }),
      item('action', 'Clear the gutters.', { sureness: -0.1 }),
    ]);
    expect(actions).toMatchObject([
      { origin: 'quote', owner: 'Bo' },
      { origin: 'model', owner: null },
    ]);
  });

  test('a quotation that settles nothing is no decision', async () => {
    const talk = spoken(['The dates are in the ISO format.', 'Yes.', 'Okay.', 'Yeah, exactly.']);
    const minutes = await minutesOf(talk, [item('decision', 'The dates are in the ISO 9001 format.')], {
      heard: { decision: /ISO/ },
    });
    expect(minutes).toMatchObject({ decisions: [], dropped: 1 });
  });

  test('the first taker of a task that was handed on is not kept as a decision or a note', async () => {
    const { transcript } = await readTranscript('examples/library-move.txt');
    const items = [
      ...['decision', 'note'].map((kind) => item(kind, 'Colin Beech will do the posters.')),
      item('action', 'Print the posters.'),
    ];
    expect(await minutesOf(transcript, items)).toMatchObject({
      decisions: [],
      topics: [],
      actions: [{ owner: 'Ingrid Solheim' }],
    });
  });

  test('a decision that fuses several votes gives way to the words of one', async () => {
    const vote = (street, outcome) =>
      `Motion to approve the permit for ${street} Street. All in favor? The motion ${outcome}.`;
    const talk = spoken([vote('12 Quincy', 'carries'), vote('30 Ridge', 'fails')]);
    const fused = item(
      'decision',
      'The motion to approve the permit for 12 Quincy Street and 30 Ridge Street carried.',
    );
    const { decisions } = await minutesOf(talk, [fused]);
    expect(decisions.length).toBeGreaterThan(0);
    for (const { origin } of decisions) expect(origin).toBe('quote');
  });

  test('a note cannot bring in a decision that the writer did not list', async () => {
    const talk = spoken(['Maybe we could put the city on the main page.', 'The main page loads slowly on phones.']);
    const { topics, decisions } = await minutesOf(talk, [
      item('note', 'The group agreed to put the city on the main page.'),
      item('note', 'The main page loads slowly on phones.'),
    ]);
    expect(topics[0].notes.map(({ text }) => text)).toEqual(['The main page loads slowly on phones.']);
    expect(decisions).toEqual([]);
  });

  test('a note may tell of a decision that the speech reports, if it passes as a decision would', async () => {
    const talk = spoken(['Last week the board decided to sell the old van.', 'The main page loads slowly on phones.']);
    const note = item('note', 'The board decided to sell the old van.');
    const notesAt = async (odds) =>
      (await minutesOf(talk, [note], { checker: async () => ({ follows: async () => odds }), heard: NO_RULING }))
        .topics;
    expect(await notesAt(3)).toMatchObject([{ notes: [{ text: note.text }] }]);
    expect(await notesAt(1.5)).toEqual([]);
  });

  test.each([
    ['So the board has decided to sell the old van.', 'Fine.', 'decision'],
    ["So we've decided to sell the old van.", 'Fine.', 'decision'],
    ['In 2019 the board decided to sell the old van.', 'Fine.', 'note'],
    ['Our rival decided to sell the old van.', 'Fine.', 'note'],
    ['The county board has decided to sell the old van.', 'Fine.', 'note'],
    ['So the board has decided to sell the old van.', 'No, that is wrong.', 'nothing'],
    ['Has the board decided to sell the old van?', 'Fine.', 'nothing'],
    ['If the board decided to sell the old van, we would need a trailer.', 'Fine.', 'nothing'],
    ['The proposal to the board to sell the old van was defeated.', 'Fine.', 'nothing'],
    ['The board could sell the old van.', 'Fine.', 'nothing'],
  ])('after "%s" and "%s", a note that the board decided it makes: %s', async (said, reply, kind) => {
    const note = item('note', 'The board decided to sell the old van.');
    const { decisions, topics } = await minutesOf(spoken([said, reply]), [note], { heard: NO_RULING });
    expect([decisions.length, topics.length]).toEqual([+(kind === 'decision'), +(kind === 'note')]);
  });

  test('thanks and moods are no notes', async () => {
    const talk = spoken(['Thanks to the grant, the roof is mended.', 'Thank you, Bo, for mending the roof.']);
    const notes = [
      'Ana thanked Bo for mending the roof.',
      'The roof is mended thanks to the grant.',
      'Ana is glad of the mended roof.',
    ];
    const { topics } = await minutesOf(
      talk,
      notes.map((text) => item('note', text)),
    );
    expect(topics[0].notes).toMatchObject([{ text: notes[1] }]);
  });

  test('a note does not say a decision again, but may give its reason', async () => {
    const talk = spoken(['Repairs to the cold room cost 4,200 euros, so we will replace the cold room.', 'Agreed.']);
    const items = ['decision', 'note'].map((kind) => item(kind, 'The cold room will be replaced.'));
    const reason = item('note', 'Repairs to the cold room cost 4,200 euros.');
    expect(await minutesOf(talk, [...items, reason])).toMatchObject({
      decisions: [{ origin: 'model' }],
      topics: [{ notes: [{ text: reason.text }] }],
    });
  });

  test('a refused proposal is no action, though the refusal goes on to settle something else', async () => {
    const { transcript } = await readTranscript('examples/library-move.txt');
    const { actions } = await minutesOf(transcript, [item('action', 'Ask volunteers to pack.')]);
    expect(actions).toEqual([]);
  });
});
