import { expect, test } from 'vitest';
import { truthQuestion } from './meaning.ts';
import { indexMeeting } from './meeting.ts';

const words = (letter) => Array.from({ length: 40 }, (_, at) => `${letter}${at}`);
const utterances = [...'abcde'].map((letter, at) => ({
  speaker: at < 2 ? 'Ana' : 'Bo',
  text: words(letter).join(' '),
}));
const meeting = indexMeeting({ title: null, date: null, utterances }, 'en');
const speech = (kind, citations) => truthQuestion(meeting, { kind, text: 'It holds.', citations })[0].split(' ');

test('a note is checked against its citations and the words just before them, with gaps marked', () => {
  expect(speech('note', [3, 0])).toEqual([
    'Ana:',
    ...words('a'),
    '...',
    'Bo:',
    ...words('c').slice(-15),
    ...words('d'),
  ]);
});

test('a decision is also checked against the reply to it', () => {
  expect(speech('decision', [1])).toEqual([
    'Ana:',
    ...words('a').slice(-15),
    ...words('b'),
    'Bo:',
    ...words('c').slice(0, 15),
  ]);
});
