import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { correctMinutes } from './correct.ts';

const sample = () => JSON.parse(readFileSync('test/fixtures/minutes.json', 'utf8'));

test.each([
  [['Speaker 1', 'Speaker 10'], { 'speaker 1': 'Ana' }, "Speaker 1's note to Speaker 10", "Ana's note to Speaker 10"],
  [['Will'], { Will: 'William' }, 'Will said he will.', 'William said he will.'],
  [['A'], { A: 'Ana' }, 'A new unit', 'A new unit'],
  [['Tom'], { Tom: 'Tom Whitlock' }, 'Tom is Tom Whitlock', 'Tom Whitlock is Tom Whitlock'],
  [['Ana', 'Ben (HR)'], { Ana: 'Ben (HR)', 'Ben (HR)': 'Ana' }, 'Ana asked Ben (HR)', 'Ben (HR) asked Ana'],
])('among %j, renaming %j turns "%s" into "%s"', (labels, speakers, before, after) => {
  const minutes = sample();
  for (const [index, speaker] of labels.entries()) minutes.transcript.utterances[index].speaker = speaker;
  minutes.summary[0].text = before;
  expect(correctMinutes(minutes, { speakers }).summary[0].text).toBe(after);
});

test('a misheard name is corrected in an owner who did not speak', () => {
  const minutes = sample();
  minutes.actions[0].owner = 'Shivon';
  expect(correctMinutes(minutes, { replace: { shivon: 'Siobhan' } }).actions[0].owner).toBe('Siobhan');
});

test('no corrections change nothing', () => {
  expect(correctMinutes(sample(), {})).toEqual(sample());
});
