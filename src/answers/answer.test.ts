import { describe, expect, test } from 'vitest';
import { renderAnswer } from '../render/answer.ts';
import { readTranscript } from '../transcript/read.ts';
import { answerQuestion } from './answer.ts';
import { checkQuestion } from './question.ts';
import { scopeOf } from './scope.ts';
import { studyMeeting } from './study.ts';

const { transcript: depot } = await readTranscript('test/fixtures/formats/zoom.vtt');
const filler = Array.from({ length: 300 }, (_, at) => ({
  speaker: 'Bo',
  start: null,
  end: null,
  text: `The garden report for plot ${at} was about the weather there.`,
}));
const long = { ...depot, utterances: [...filler, ...depot.utterances, ...filler] };

/** A real model cannot be made to commit each fault on demand, so this writer says what it is told to. */
async function ask(transcript, question, replies, minutes) {
  const index = async (utterances) => ({
    relevance: async () => ({ rank: utterances.map(({ text }) => (/compressor/.test(text) ? 1 : 0.1)) }),
  });
  const [inquiries, partials] = [[], []];
  const writer = {
    async answer(inquiry, _, { onSentence }) {
      inquiries.push(inquiry);
      replies.forEach(onSentence);
    },
  };
  const sources = { writer: async () => writer, minutes: async () => minutes };
  const study = await studyMeeting(transcript, { index }, {});
  const answer = await answerQuestion(study, question, sources, { onPartial: (partial) => partials.push(partial) });
  return { answer, inquiries, partials, texts: answer.sentences.map(({ text }) => text) };
}

describe('an answer', () => {
  test('is cited, comes as it is confirmed, and says how much was read', async () => {
    const replies = ['The compressor is 19 years old.', 'It was made by Siemens.', 'Repairs have cost 4,200 euros.'];
    const { answer, partials, texts } = await ask(long, 'Describe the compressor.', [...replies, replies[0]]);
    expect(texts).toEqual([replies[0], replies[2]]);
    expect(partials.map(({ sentences }) => sentences.length)).toEqual([1, 2]);
    expect(long.utterances[answer.sentences[0].citations[0]].text).toContain('compressor');
    expect(answer.shareRead).toBeLessThan(0.3);
    expect(renderAnswer(answer)).toMatch(/most relevant \d+% of the meeting/);
  });

  test('that the speech does not bear out is none, and the closest speech is shown', async () => {
    const { answer } = await ask(depot, 'How old is the compressor?', ['It dates from the Victorian gasworks.']);
    expect(answer).toMatchObject({ answered: false, sentences: [], shareRead: 1 });
    expect(renderAnswer(answer)).toMatch(/^No answer was found[\s\S]*Closest speech:[\s\S]*compressor/);
  });

  test('that only says there is none is none', async () => {
    const { answer } = await ask(depot, 'Who made the compressor?', [
      'The maker of the cold room compressor is not mentioned.',
    ]);
    expect(answer.answered).toBe(false);
  });

  test('that is not in the most relevant speech is looked for in the next most', async () => {
    const { answer, inquiries } = await ask(long, 'Who made the compressor?', []);
    const [first, second] = inquiries.map(({ sentences }) => sentences.map(({ utterance }) => utterance));
    expect([inquiries.length, first.filter((at) => second.includes(at))]).toEqual([2, []]);
    const found = await ask(long, 'How old is the compressor?', ['The compressor is 19 years old.']);
    expect(found.inquiries).toHaveLength(1);
    expect(found.answer.shareRead).toBeLessThan(answer.shareRead);
  });

  test('that slips on a figure gives way to the speech itself', async () => {
    const { answer } = await ask(depot, 'How old is the compressor?', ['The compressor is 91 years old.']);
    expect(answer.sentences).toMatchObject([{ origin: 'quote', text: expect.stringMatching(/(19|nineteen) years/) }]);
  });

  test('that strays from the question is not replaced by speech on another subject', async () => {
    const { answer } = await ask(depot, 'Who services the forklift?', ['The compressor is 91 years old.']);
    expect(answer).toMatchObject({ answered: false, sentences: [] });
  });

  test('to "when" must hold a time', async () => {
    const { answer } = await ask(depot, 'When was the compressor repaired?', ['The compressor was repaired.']);
    expect(answer.answered).toBe(false);
  });

  test('keeps a Yes or No only if the checked words say the same', async () => {
    const reply = async (text) => (await ask(depot, 'Is the compressor old?', [text])).texts;
    expect(await reply('No, the compressor is 19 years old.')).toEqual(['The compressor is 19 years old.']);
    expect(await reply('Yes, the compressor is 19 years old.')).toEqual(['Yes, the compressor is 19 years old.']);
  });

  test('to a question for all of something reads every utterance', async () => {
    const { answer, inquiries } = await ask(long, 'List all the costs.', ['Repairs have cost 4,200 euros.']);
    const read = new Set(inquiries.flatMap(({ sentences }) => sentences.map(({ utterance }) => utterance)));
    expect(read.size).toBe(long.utterances.length);
    expect(answer).toMatchObject({ shareRead: 1, sentences: [{ text: 'Repairs have cost 4,200 euros.' }] });
  });

  const action = (text, owner, due) => ({ id: 'a', text, owner, due, citations: [0], origin: 'model' });
  const actions = [
    action('Book a trailer.', 'José Núñez', null),
    action('Send the order.', 'Tom Whitlock', 'by Friday'),
  ];
  test.each([
    ['What are the action items?', ['José Núñez: Book a trailer.', 'Tom Whitlock: Send the order. (by Friday)']],
    ["List all of Jose's tasks", ['José Núñez: Book a trailer.']],
    ['What are the next steps on the order?', ['Tom Whitlock: Send the order. (by Friday)']],
    ['List the tasks about hiring', []],
  ])('to "%s" comes from the minutes', async (question, expected) => {
    const { texts, inquiries } = await ask(depot, question, [], { actions });
    expect({ texts, inquiries }).toEqual({ texts: expected, inquiries: [] });
  });
});

test.each([
  ['Who sends the order?', { read: 'excerpt', sentences: 1 }],
  ['How many people are expected at the fair?', { read: 'excerpt', sentences: 1 }],
  ['What was decided about the vendor?', { read: 'excerpt' }],
  ['What actions did the police take?', { read: 'excerpt' }],
  ['What tasks does Ana have?', { read: 'minutes', sections: ['actions'] }],
  ['Why are all the tasks late?', { read: 'excerpt' }],
  ['What problems do new providers have?', { read: 'excerpt' }],
  ['What are the risks of moving the server?', { read: 'excerpt' }],
  ['Summarize the discussion about hiring', { read: 'excerpt', sentences: 5 }],
  ['What did Ana say about the roof?', { read: 'excerpt', sentences: 3 }],
  ['Summarize the whole meeting.', { read: 'minutes', sections: ['summary'] }],
  ['What did we decide?', { read: 'minutes', sections: ['decisions'] }],
  ['How many motions were there?', { read: 'minutes', sections: ['decisions'] }],
  ['Quelles sont les décisions ?', { read: 'minutes', sections: ['decisions'] }],
  ['List all the vendors.', { read: 'everything' }],
  ['How many times was the budget mentioned?', { read: 'everything' }],
  ['How many vendors were discussed?', { read: 'everything' }],
])('the scope of "%s"', (question, scope) => {
  expect(scopeOf(question)).toMatchObject(scope);
});

test('an empty or endless question is refused', () => {
  expect(() => checkQuestion(' ? ')).toThrow(/needs some words/);
  expect(() => checkQuestion('why '.repeat(200))).toThrow(/500 characters/);
});
