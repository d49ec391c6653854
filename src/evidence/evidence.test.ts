import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LANGUAGES } from '../core/types.ts';
import { readTranscript } from '../transcript/read.ts';
import {
  applyReversals,
  cite,
  commitment,
  indexMeeting,
  judge,
  mergeRepeats,
  ownerCandidates,
  quotation,
  settleDeadline,
  settleOwner,
} from './index.ts';

/** Lines are `Speaker: words`, or words alone. */
function meetingOf(lines, language = 'en') {
  const utterances = lines.map((line) => {
    const [, speaker = null, text] = /^(?:([^:]+): )?(.*)$/s.exec(line);
    return { speaker, text, start: null, end: null };
  });
  return indexMeeting({ title: null, date: '2025-03-11', utterances }, language);
}
const whole = (meeting) => ({ start: 0, end: meeting.lines.length });
const citing = (meeting, text) => cite(meeting, text, whole(meeting));
const faultOf = (meeting, text) => judge(meeting, text, citing(meeting, text)).fault;
function taskOf(meeting, text, owner = null, due = null) {
  const citations = citing(meeting, text);
  return { owner: settleOwner(meeting, citations, owner, text), ...settleDeadline(meeting, citations, due, text) };
}

const ADAEZE = 'Okafor, Adaeze (Finance)';
const depot = meetingOf([
  `${ADAEZE}: Thanks, Tom. Repairs have cost us 4,200 euros since November.`,
  'Tom Whitlock: So do we repair it again or replace it?',
  'José Núñez: Replace it. The compressor is nineteen years old and nobody stocks the parts.',
  `${ADAEZE}: A new unit is 11,500 euros, which the reserve can cover. Give me a few minutes to check that the quote still holds.`,
  'Tom Whitlock: Sure.',
  `${ADAEZE}: It holds until the end of March.`,
  'Tom Whitlock: Then we are agreed. We will replace the cold room and stop paying for repairs.',
  `${ADAEZE}: I will send the purchase order by Friday, March 14.`,
  'José Núñez: I will book a refrigerated trailer by March 20. We need it from 7:30 on the day of the swap.',
  'Tom Whitlock: Good. Can the wiring take the new unit?',
  "José Núñez: We don't know yet. The landlord hasn't answered, so that is still an open problem.",
]);

describe('cite', () => {
  it('gives only what adds proof, within the range', () => {
    expect(citing(depot, 'Send the purchase order.')).toEqual([7]);
    expect(cite(depot, 'Send the purchase order.', { start: 0, end: 7 })).toEqual([]);
    expect(citing(depot, 'Hire a gardener.')).toEqual([]);
  });

  it('adds the reply that accepts a request or settles a motion', () => {
    const request = meetingOf(['Tom: Ana, can you update the rota?', 'Ana: Sure.', 'Tom: Lunch is late.']);
    expect(citing(request, 'Update the rota.')).toEqual([0, 1]);
    const vote = meetingOf(['I move that we repave Elm Street.', 'Second.', 'All in favour?', 'Carried.']);
    expect(citing(vote, 'Elm Street will be repaved.')).toEqual([0, 3]);
  });
});

describe('judge', () => {
  it.each([
    ['José said the compressor is 19 years old.', null],
    ['Repairs have cost four thousand two hundred euros since November.', null],
    ['Parts for the compressor are no longer stocked.', null],
    ['It is not known whether the wiring can take the new unit; the landlord has not answered.', null],
    ['Repairs have cost 4,300 euros since November.', 'number'],
    ['Repairs have cost 4,200 euros since October.', 'name'],
    ['Priya said the compressor is 19 years old.', 'name'],
    ['Priya will send the purchase order.', 'name'],
    ['Tom said the compressor is 19 years old.', 'name'],
    ['The reserve cannot cover a new unit.', 'negation'],
    ['The cold room will not be replaced.', 'negation'],
    ['The landlord has answered.', 'negation'],
    ['The depot will hire two drivers and lease a van for the summer.', 'unsupported'],
  ])('%s: %s', (text, fault) => expect(faultOf(depot, text)).toBe(fault));

  it.each([
    ['The meeting moves to nine nine nine am.', 'The meeting moves to 9.9.9 am.', 'number'],
    ['The meeting moves to nine nine nine am.', 'The meeting moves to 9 am.', null],
    ['The server moves to 1.1.1 now.', 'The server moves to 1.1.1.', null],
  ])('a stutter is no version: %s %s', (said, text, fault) => expect(faultOf(meetingOf([said]), text)).toBe(fault));

  it.each([
    ['Plan the move once the lease is signed.', null],
    ['The lease is signed, so plan the move.', 'negation'],
  ])('what is still awaited is not affirmed: %s', (text, fault) => {
    expect(faultOf(meetingOf(['We have to plan the move, because the lease is not signed yet.']), text)).toBe(fault);
  });

  it('catches a vote with the wrong outcome', () => {
    const vote = meetingOf(['I move that we repave Elm Street.', 'Second.', 'All in favour?', 'The motion fails.']);
    expect(faultOf(vote, 'The motion to repave Elm Street was approved.')).toBe('negation');
    expect(faultOf(vote, 'The motion to repave Elm Street was rejected.')).toBeNull();
  });

  it('accepts names that the recogniser left in lower case', () => {
    expect(
      faultOf(meetingOf(['uh we we moved the code to git hub in march']), 'The code moved to GitHub in March.'),
    ).toBeNull();
  });
});

describe('owners and deadlines', () => {
  it('reads them from the speech, whatever was proposed', () => {
    expect(taskOf(depot, 'Send the purchase order.', 'Tom Whitlock', 'by March 20')).toEqual({
      owner: ADAEZE,
      due: 'by Friday, March 14',
      dueDate: '2025-03-14',
    });
    expect(taskOf(depot, 'Book a refrigerated trailer.')).toEqual({
      owner: 'José Núñez',
      due: 'by March 20',
      dueDate: '2025-03-20',
    });
  });

  it('gives the expected ones for a Zoom transcript', async () => {
    const { transcript } = await readTranscript('test/fixtures/formats/zoom.vtt', { date: '2025-03-11' });
    const meeting = indexMeeting(transcript, 'en');
    expect(taskOf(meeting, 'Send the purchase order.')).toMatchObject({ owner: ADAEZE, dueDate: '2025-03-14' });
    expect(taskOf(meeting, 'Book a refrigerated trailer.')).toMatchObject({
      owner: 'José Núñez',
      dueDate: '2025-03-20',
    });
  });

  it.each([
    ["I'll write up the seating plan, and otherwise talk to you, uh, next, uh, Thursday.", null],
    ["About the seating plan, I'll talk to you on Thursday.", 'on Thursday'],
  ])('a farewell dates nothing: %s', (said, due) => {
    expect(settleDeadline(meetingOf([said]), [0], 'Thursday', 'Write up the seating plan.').due).toBe(due);
  });

  it("works without the task's text", () => {
    expect(settleOwner(depot, [7], null)).toBe(ADAEZE);
    expect(settleDeadline(depot, [8], null).due).toBe('by March 20');
  });

  it.each([
    ['Ana Ruiz', ['Tom: ana, can you update the rota?', 'Ana Ruiz: Sure.']],
    ['Ana', ['Tom: Could you update the rota?', 'Ana: Yep.']],
    ['Priya', ['Tom: Priya will update the rota.']],
    ['Ana', ['Tom: The rota needs an update.', "Ana: I'll notify the staff and update the rota."]],
    ['Ana', ['Tom: Ana, the rota update?', 'Ana: By Wednesday.']],
    ['Ana', ["Ana: You'll have the rota update from me by two."]],
    ['Ana', ["Ana: I'll update the rota.", "Bo: I'll pay it tonight."]],
    ['Priya', ['Priya, could you update the rota?', 'Sure.']],
    ['Raj', ['Tom: Ana, can you update the rota?', "Ana: No, I can't.", "Raj: I'll do it."]],
    ['Raj', ["Ana: I'll update the rota.", "Raj: You have enough on. I'll take that over.", 'Ana: Thanks.']],
    ['Ana', ["Ana: I'll update the rota.", "Raj: I'll order the chairs."]],
    [null, ['Tom: Ana, can you update the rota?', "Ana: No, I can't."]],
    ['Bo', ['Ana: Hello.', "Tom: Bo, can you update the rota from Ana's draft?", 'Bo: Sure.']],
    [null, ['Tom: Can you update the rota?', "Ana: I'm off tomorrow."]],
    [null, ['Ana: I wish I could do the rota update.']],
    [null, ['Tom: Somebody should update the rota.']],
    [null, ["I'll update the rota."]],
  ])('gives the rota to %s in %j', (owner, lines) => {
    expect(taskOf(meetingOf(lines), 'Update the rota.', 'Tom').owner).toBe(owner);
  });

  it.each([
    ['Thursday', ["Ana: I'll update the rota.", 'Tom: By when?', 'Ana: Thursday.']],
    ['Wednesday', ["Ana: I'll update the rota on Monday. Actually, make that Wednesday."]],
    ['tomorrow', ["Ana: I'll order the chairs by Friday and I'll update the rota tomorrow."]],
    [null, ["Ana: I'll update the rota.", "Raj: I'll order the chairs by Friday."]],
    [null, ["Ana: The rota was wrong last Friday, so I'll update it."]],
  ])('finds the deadline %s in %j', (due, lines) => {
    expect(taskOf(meetingOf(lines), 'Update the rota.', null, 'by Friday').due).toBe(due);
  });

  it('offers speakers and the people named', () => {
    const meeting = meetingOf([
      'Ana Ruiz: Hello.',
      'Raj: Hello.',
      'Tom: Ana, can you ask? Priya will call the bank in Leeds.',
    ]);
    expect(ownerCandidates(meeting, { start: 2, end: 3 })).toEqual(['Raj', 'Tom', 'Ana Ruiz', 'Priya']);
  });

  it.each([
    ['fr', 'Ana, peux-tu envoyer le devis avant vendredi ?', "Oui, je m'en occupe.", 'Envoyer le devis.'],
    ['es', 'Ana, ¿puedes enviar el presupuesto para el viernes?', 'Claro.', 'Enviar el presupuesto.'],
    ['de', 'Ana, kannst du das Angebot bis Freitag schicken?', 'Ja, mache ich.', 'Das Angebot schicken.'],
    ['it', 'Ana, puoi inviare il preventivo entro venerdì?', 'Certo.', 'Inviare il preventivo.'],
    ['pt', 'Ana, podes enviar o orçamento até sexta-feira?', 'Claro.', 'Enviar o orçamento.'],
  ])('reads a request in %s', (language, request, reply, text) => {
    const meeting = meetingOf([`Tom: ${request}`, `Ana: ${reply}`], language);
    expect(faultOf(meeting, text)).toBeNull();
    expect(taskOf(meeting, text, 'Tom')).toMatchObject({ owner: 'Ana', dueDate: '2025-03-14' });
    expect(commitment(meeting, 'action', text, citing(meeting, text))).toBeGreaterThan(0.5);
  });
});

describe('commitment', () => {
  it.each([
    [true, 'action', 'Send the invoice.', ["Ana: I'll send the invoice."]],
    [true, 'action', 'Fix the gate.', ['Tom: Ana, can you fix the gate?', 'Ana: Sure.']],
    [true, 'action', 'See if the gate can be fixed.', ["Ana: I'll see if we can fix the gate."]],
    [true, 'action', 'Review the lease.', ["Ana: I'd be happy to review the lease."]],
    [false, 'action', 'Check the microphone.', ["Ana: I'll check my microphone."]],
    [false, 'action', 'Write it down.', ["Ana: I'll write it down."]],
    [false, 'action', 'Share the screen.', ["Ana: I'll share my screen."]],
    [false, 'action', 'Send the invoice.', ['Ana: I already sent the invoice yesterday.']],
    [false, 'action', 'Send the invoice.', ['Tom: Can you send the invoice?', "Ana: No, I can't."]],
    [true, 'decision', 'The launch moves to May.', ['Tom: Shall we move the launch to May?', 'Ana: Agreed.']],
    [false, 'decision', 'The launch moves to May.', ['Tom: Maybe we could move the launch to May.']],
    [false, 'decision', 'The launch moves to May.', ["Tom: Let's move the launch to May.", 'Ana: No, too late.']],
    [false, 'decision', 'The budget is next.', ["Tom: Okay, let's move on to the budget.", 'Ana: Yes.']],
  ])('%s: the %s "%s" in %j', (expected, kind, text, lines) => {
    const meeting = meetingOf(lines);
    expect(commitment(meeting, kind, text, citing(meeting, text)) > 0.5).toBe(expected);
  });
});

describe('quotation', () => {
  it('gives the sentence that bears on the item', () => {
    expect(quotation(depot, 'Book a trailer.', [8])).toBe('I will book a refrigerated trailer by March 20.');
  });

  it('cuts a long sentence around the item', () => {
    const meeting = meetingOf([`${'and so on '.repeat(30)}we book the trailer ${'and so on '.repeat(30)}`]);
    const quoted = quotation(meeting, 'Book a trailer.', [0]);
    expect(quoted).toMatch(/^….*book the trailer.*…$/);
    expect(quoted.split(' ')).toHaveLength(35);
  });
});

describe('repeats and reversals', () => {
  const itemsOf = (texts) => texts.map((text, index) => ({ text, citations: [index] }));
  const textsOf = (items) => items.map(({ text }) => text);

  it('keeps thirty similar motions', () => {
    const numbers = Array.from({ length: 30 }, (_, index) => index + 1);
    const meeting = meetingOf(numbers.map((n) => `Motion to approve permit ${n}. Actually a good one. Carried.`));
    const items = itemsOf(numbers.map((n) => `Permit ${n} was approved.`));
    expect(applyReversals(meeting, mergeRepeats(meeting, items))).toEqual(items);
  });

  it('keeps items that differ in a name or a thing', () => {
    const texts = [
      'Repave Elm Street.',
      'Repave Oak Street.',
      'Repair the old hall roof.',
      'Repair the old hall boiler.',
    ];
    const meeting = meetingOf(texts);
    expect(textsOf(applyReversals(meeting, mergeRepeats(meeting, itemsOf(texts))))).toEqual(texts);
  });

  it('merges a task said twice, with its later owner and date', () => {
    const meeting = meetingOf(["Ana: I'll send the quote on Monday.", "Raj: I'll send the quote instead, on Friday."]);
    expect(
      mergeRepeats(meeting, [
        { text: 'Send the quote.', citations: [0], owner: 'Ana', due: 'on Monday', dueDate: '2025-03-17' },
        { text: 'Send the quote.', citations: [1], owner: 'Raj', due: 'on Friday', dueDate: '2025-03-14' },
      ]),
    ).toEqual([{ text: 'Send the quote.', citations: [0, 1], owner: 'Raj', due: 'on Friday', dueDate: '2025-03-14' }]);
  });

  it('keeps the same task when two people each take it', () => {
    const meeting = meetingOf(["Ana: I'll read the draft.", "Raj: I'll read the draft too."]);
    const items = ['Ana', 'Raj'].map((owner, index) => ({ text: 'Read the draft.', citations: [index], owner }));
    expect(mergeRepeats(meeting, items)).toEqual(items);
  });

  it.each([
    [
      'The launch will be on 6 March.',
      'The launch will be on 13 March.',
      "Scratch the sixth, it's the thirteenth of March.",
    ],
    [
      'The launch will be on 6 March.',
      'The launch moves to 2 April.',
      "Let's move the launch to the second of April instead.",
    ],
    ['The team will buy a van.', 'The team will not buy a van.', "We won't buy the van."],
    ['The party will be in the garden.', 'The party will be in the hall instead of the garden.', 'The hall instead.'],
  ])('lets "%s" give way to "%s"', (first, second, speech) => {
    expect(textsOf(applyReversals(meetingOf([first, speech]), itemsOf([first, second])))).toEqual([second]);
  });
});

it('keeps its promises for any speech in any language', () => {
  const word = fc.oneof(
    fc.constantFrom('Ana', "I'll", 'send', 'not', 'by Friday', 'two', '?', 'can you', 'constructor'),
    fc.string({ unit: 'grapheme', maxLength: 4 }),
  );
  const text = fc.array(word, { maxLength: 12 }).map((words) => words.join(' '));
  const line = fc.tuple(fc.constantFrom('', 'Ana: ', '(?): '), text).map((parts) => parts.join(''));
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 8 }),
      text,
      fc.constantFrom(...LANGUAGES),
      fc.nat(9),
      (lines, claim, language, end) => {
        const meeting = meetingOf(lines, language);
        const citations = cite(meeting, claim, { start: 1, end });
        expect(new Set(citations).size).toBe(citations.length);
        expect(citations.length).toBeLessThanOrEqual(4);
        expect(citations.every((index) => index >= 1 && index < Math.min(end, lines.length))).toBe(true);
        for (const score of [
          judge(meeting, claim, citations).support,
          commitment(meeting, 'action', claim, citations),
        ]) {
          expect(score >= 0 && score <= 1).toBe(true);
        }
        expect(lines.join('\n')).toContain(settleDeadline(meeting, citations, claim, claim).due ?? '');
        expect(lines.join('\n')).toContain(settleOwner(meeting, citations, claim, claim) ?? '');
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
