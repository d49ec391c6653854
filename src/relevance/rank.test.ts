import { expect, test } from 'vitest';
import { KeywordIndex } from './keywords.ts';
import { rankUtterances } from './rank.ts';

const said = (speaker, text) => ({ speaker, text, start: null, end: null });
const filler = new Array(60).fill(
  said('Cy', 'Then there is the order for the usual paper and the usual pens to consider.'),
);

/** With one cosine for all, unless a test gives some, so that the other signals decide. */
function rank(utterances, question, { language = 'en', cosines = {} } = {}) {
  const all = utterances.map((_, at) => cosines[at] ?? 0.2);
  return rankUtterances(utterances, new KeywordIndex(utterances, language), question, all);
}
const best = (ranks) => ranks.indexOf(1);

test('meaning, a rare word and a figure each find an utterance', () => {
  const meeting = [
    ...filler,
    said('Bo', 'Zephyr was just too slow for us.'),
    ...filler,
    said('Bo', 'That is ticket 4471 in the tracker.'),
  ];
  expect(best(rank(meeting, 'What was the order from Zephyr?'))).toBe(60);
  expect(best(rank(meeting, 'What about 4471?'))).toBe(121);
  expect(best(rank(meeting, 'Why did we drop the vendor?', { cosines: { 60: 0.5 } }))).toBe(60);
});

test('the speaker who is named wins a tie, and neighbours outrank the same words far away', () => {
  const line = 'The lease runs out before the summer.';
  const meeting = [said('Bo Lind', line), ...filler, said('Okafor, Adaeze (Finance)', line), ...filler];
  const ranks = rank(meeting, "What was Adaeze's view of the lease?");
  expect(best(ranks)).toBe(61);
  expect(ranks[62]).toBeGreaterThan(ranks[100]);
  expect(Math.min(...ranks)).toBe(0);
});

test('words match by the stems of the meeting’s language, whatever their accents', () => {
  const other = new Array(20).fill(said('Luc', 'Nous avons aussi parlé de la cantine et des horaires.'));
  const meeting = [...other, said('Zoé', 'Je réserve les salles pour le séminaire.'), ...other];
  expect(best(rank(meeting, 'Qui a reserve la salle ?', { language: 'fr' }))).toBe(20);
});

test.each([
  ['What did Grad B say?', ['Grad B']],
  ['What did speaker 2 want?', ['Speaker 2']],
  ['What did Ana and Bo agree?', ['Ana Ruiz', 'Bo']],
  ['Is the plan a good one for 2 years?', []],
])('%s names %j', (question, expected) => {
  const meeting = ['Grad A', 'Grad B', 'Speaker 1', 'Speaker 2', 'Ana Ruiz', 'Bo', 'The Chair', null].map((speaker) =>
    said(speaker, 'Yes.'),
  );
  expect([...new KeywordIndex(meeting, 'en').speakersNamed(question)]).toEqual(expected);
});

test('a meeting with nothing to tell apart has ranks of 0', () => {
  expect(rank([], 'Who?')).toEqual([]);
  expect(rank([said(null, 'Yes.')], 'Who?')).toEqual([0]);
});
