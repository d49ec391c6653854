import { expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { seededRandom } from '../core/random.ts';
import { transcriptOf } from '../eval/passages.ts';
import { indexMeeting } from '../evidence/index.ts';
import { withoutSpeakers } from './names.ts';
import { loadWorded, shownPoint, shownRemark } from './wording.ts';

const passage = {
  id: 'p',
  source: 'invented',
  topic: 'Van',
  lines: [
    { speaker: 'Ana Ruiz', text: 'The van is dirty. Bo, can you wash it?' },
    { speaker: 'Bo', text: 'Sure, I will ask Ana for the keys.' },
  ],
  items: [
    { kind: 'note', text: 'Ana Ruiz said the van is dirty.', lines: [0] },
    { kind: 'action', text: 'Wash the van.', lines: [1], owner: 'Bo' },
  ],
};
const remark = {
  passage,
  kind: 'action',
  sentences: ['Sure, I will ask Ana for the keys.'],
  subject: "Ana's keys",
  line: 'Ask Ana for the keys.',
};

test('a name is swapped alike in a remark, its context and its label', () => {
  const { excerpt, subject, line } = shownRemark(remark, ['Kim', 'Lee', 'Mo'], seededRandom(1));
  const [name] = excerpt.sentences[0].speaker.split(' ');
  expect(['Kim', 'Lee', 'Mo']).toContain(name);
  expect([excerpt.remark, subject, line]).toEqual(
    [remark.sentences[0], remark.subject, remark.line].map((text) => text.replace('Ana', name)),
  );
});

test('a point is shown with other names, or with none, in its speech and its line', () => {
  const pointed = { passage, meeting: indexMeeting(transcriptOf(passage), 'en') };
  const show = (pool) =>
    shownPoint(pointed, { at: 0, kind: 'note', line: 'Ana Ruiz thinks the van is dirty.' }, pool, seededRandom(1));
  const { excerpt, line } = show(['Kim', 'Lee', 'Mo']);
  expect(excerpt).toMatchObject({ only: 'note', remark: 'The van is dirty.' });
  expect(line).not.toContain('Ana');
  expect(line).toBe(`${excerpt.sentences[0].speaker} thinks the van is dirty.`);
  expect(show(undefined).line).toBe('Someone thinks the van is dirty.');
});

test('a remark that is not in its passage is refused', () => {
  expect(() => shownRemark({ ...remark, sentences: ['Never said.'] }, [], seededRandom(1))).toThrow(InputError);
});

test('without speaker labels, no label names a speaker', () => {
  expect(withoutSpeakers(passage)).toMatchObject({
    lines: [{ speaker: null }, { speaker: null }],
    items: [{ text: 'Someone said the van is dirty.' }, { owner: null }],
  });
});

test('the validation labels are those of validation passages alone, and each remark is in its passage', async () => {
  const { passages, remarks } = await loadWorded('training/passages', ['val.jsonl']);
  expect([passages.length, remarks.length]).toEqual([20, 169]);
  for (const labelled of remarks) expect(shownRemark(labelled, [], seededRandom(1)).excerpt.remark).toBeTruthy();
});
