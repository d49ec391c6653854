import { expect, test } from 'vitest';
import { action, item, openLibrary, store, transcriptOf } from '../../test/library.ts';
import { temporaryFolder } from '../../test/tiny.ts';
import { InputError } from '../core/errors.ts';
import { readTranscript } from '../transcript/read.ts';
import { askLibrary } from './ask.ts';

const folder = temporaryFolder();
const chatter = (count) => Array.from({ length: count }, (_, at) => `Cy: The weather on day ${at} was mild and dry.`);

/** Answers with each utterance that has a figure in euros, after reading the transcript as `Minuta.ask` does. */
function quoting(seen = []) {
  return async (given, question) => {
    const { transcript } = await readTranscript(given);
    seen.push(transcript);
    const sentences = transcript.utterances.flatMap(({ text }, at) =>
      /euros/.test(text) ? item('s', text, [at]) : [],
    );
    return { version: 1, question, transcript, sentences, answered: sentences.length > 0, warnings: [] };
  };
}

test('meetings are asked apart, oldest first, and citations point into the stored transcript', async () => {
  const library = await openLibrary(folder);
  const long = [...chatter(700), 'Ana: The price will be 12 euros.', ...chatter(100)];
  const late = library.add(transcriptOf(long, { date: '2025-05-01' })).id;
  const early = library.add(transcriptOf(['Bo: Hello.', 'Bo: Pricing is 9 euros.'], { date: '2025-03-01' })).id;
  library.add(transcriptOf(['Cy: What did we do about the lunch for 5 euros?']));

  const seen = [];
  const answer = await askLibrary(library, 'What did we decide about pricing?', quoting(seen));
  expect(answer.sentences).toMatchObject([
    { latest: false, citations: [{ meeting: early, date: '2025-03-01', utterance: 1, time: 10, speaker: 'Bo' }] },
    { latest: true, citations: [{ meeting: late, date: '2025-05-01', utterance: 700, time: 7000, speaker: 'Ana' }] },
  ]);
  expect(seen[1].utterances.length).toBeLessThan(40);
});

test('the newest meeting is read though older ones match better, and the rest are owned up to', async () => {
  const library = await openLibrary(folder);
  library.add(transcriptOf(chatter(400)));
  for (const day of [1, 2, 3, 4, 5])
    library.add(transcriptOf([`Bo: Price, price, price: ${day} euros.`], { date: `2025-01-0${day}` }));
  library.add(transcriptOf([...chatter(9), 'Ana: The price is now 20 euros.'], { date: '2025-06-01' }));
  const { sentences, read, warnings } = await askLibrary(library, 'What is the price?', quoting());
  expect([sentences.at(-1).text, read.length, warnings.length]).toEqual(['The price is now 20 euros.', 4, 1]);
});

test.each([[null], ['2025-03-01']])('no meeting is called the latest beside one dated %s', async (date) => {
  const library = await openLibrary(folder);
  library.add(transcriptOf(['Bo: The price is 9 euros.'], { date }));
  library.add(transcriptOf(['Bo: The price is 8 euros.'], { date: '2025-03-01' }));
  const { sentences } = await askLibrary(library, 'What is the price?', quoting());
  expect(sentences.map(({ latest }) => latest)).toEqual([false, false]);
});

test('an item of the minutes leads to speech in other words, past an utterance that reading splits', async () => {
  const library = await openLibrary(folder);
  const lines = [...chatter(400), `Cy: ${'It rained on and on. '.repeat(40).trim()}`, 'Ana: Make it 12 euros.'];
  store(library, transcriptOf(lines), { decisions: [item('d1', 'The fee is 12.', [401])] });
  const { sentences } = await askLibrary(library, 'What is the fee?', quoting());
  expect(sentences).toMatchObject([{ citations: [{ utterance: 401, text: 'Make it 12 euros.' }] }]);
});

test('a list of actions comes from the edited minutes, with no model', async () => {
  const library = await openLibrary(folder);
  const actions = [action('a1', 'Call.', [0], 'Ana'), action('a2', 'Pay.', [0], 'Ana'), action('a3', 'Go.', [1], 'Bo')];
  const id = store(library, transcriptOf(['Ana: I will call and pay.', 'Bo: I will go.']), { actions });
  library.tickAction(id, 'a1');
  const seen = [];
  const answer = async (question) => (await askLibrary(library, question, quoting(seen))).sentences.map((s) => s.text);
  expect(await answer("What are Ana's action items?")).toEqual(['Ana: Pay.']);
  expect([await answer('What are the action items?'), seen]).toEqual([['Ana: Pay.', 'Bo: Go.'], []]);
});

test('words that nobody said cost no model, and a refused meeting does not silence the others', async () => {
  const library = await openLibrary(folder);
  library.add(transcriptOf(['Bo: The price is 9 euros.']));
  library.add(transcriptOf(['Bo: Price on yhdeksän.'], { title: 'Helsinki' }));
  const refuse = () => Promise.reject(new InputError('Unknown language.'));
  expect(await askLibrary(library, 'Who is the zebra?', refuse)).toMatchObject({ answered: false, read: [] });
  const ask = (transcript, question) => (transcript.title ? refuse() : quoting()(transcript, question));
  expect(await askLibrary(library, 'What is the price?', ask)).toMatchObject({
    answered: true,
    warnings: ['Helsinki was not read. Unknown language.'],
  });
  await expect(askLibrary(library, 'What is the price?', refuse)).rejects.toThrow('Unknown language.');
});
