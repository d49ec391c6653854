import { expect, test } from 'vitest';
import { Pen } from '../decode/pen.ts';
import { writeNotes } from './notes.ts';

const PIECES = ['', '\n', '1', '2', '.', ':', ' He', ' I', ' Rent', ' rent', ' rose', ' soared', ','];
const vocabulary = {
  encode: (text) => (text.match(/ ?\p{L}+|[^\p{L}]/gu) ?? []).map((piece) => Math.max(PIECES.indexOf(piece), 0)),
  decode: (tokens) => tokens.map((token) => PIECES[token]).join(''),
  isControl: (token) => token === 0,
};

/** Runs against a model whose logits depend on the last piece alone. */
function notesBy(after, notes = 1, words = ['Rent', 'rose']) {
  let text = '';
  const predict = () => {
    const liked = after[/\d\.$/.test(text) ? 'start' : PIECES.findLast((piece) => text.endsWith(piece))] ?? {};
    return { logits: Float32Array.from(PIECES, (piece) => liked[piece] ?? -30) };
  };
  const sentences = [{ words }];
  const script = writeNotes(new Pen(vocabulary, predict()), { sentences, notes }, vocabulary);
  for (let step = script.next(); ; step = script.next(predict())) {
    if (step.done) return step.value;
    text += vocabulary.decode(step.value);
  }
}

const ending = { ' rose': { '.': 0 }, ' soared': { '.': 0 }, '.': { '\n': 0 } };

test('a word that was said wins a close call, and only a close one', () => {
  const by = (lead) => notesBy({ start: { ' Rent': 0 }, ' Rent': { ' rose': 0, ' soared': lead }, ...ending })[0];
  expect([by(1).text, by(3).text]).toEqual(['Rent rose.', 'Rent soared.']);
  expect(by(1).sureness).toBeLessThan(by(-9).sureness);
});

test('no note opens with a pronoun, speaks as "I" or copies a turn', () => {
  const after = { start: { ' He': 9, ' I': 9, ' Rent': 0 }, ' Rent': { ':': 9, ' rose': 0 }, ...ending };
  expect(notesBy(after, 2).map(({ text }) => text)).toEqual(['Rent rose.', 'Rent rose.']);
});

test('a time that was said can be written', () => {
  const after = { start: { ' Rent': 0 }, ' Rent': { 1: 0 }, 1: { ':': 9, '\n': 0 }, ':': { 2: 0 }, 2: { '\n': 0 } };
  expect(notesBy(after, 1, ['Rent', '1:2'])[0].text).toBe('Rent1:2');
});

test('a note whose line goes on after a stop is unfinished', () => {
  const after = { start: { ' Rent': 0 }, ' Rent': { ' rose': 0 }, ...ending };
  expect(notesBy(after)[0].unfinished).toBeUndefined();
  expect(notesBy({ ...after, '.': { ' Rent': 0 } })[0].unfinished).toBe(true);
});

test('a writer with nothing to say writes no notes', () => {
  expect(notesBy({ start: { '': 9 } }, 2)).toEqual([]);
});

test('the sureness of a last clause is told apart from that of the start', () => {
  const after = { start: { ' Rent': 0 }, ' Rent': { ',': 0 }, ',': { ' rose': 0, ' rent': -0.1 }, ...ending };
  const [{ text, clauseSureness }] = notesBy(after);
  expect(text).toBe('Rent, rose.');
  expect(clauseSureness[0]).toBeCloseTo(0);
  expect(clauseSureness[1]).toBeLessThan(-0.3);
});
