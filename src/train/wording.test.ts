import { expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { seededRandom } from '../core/random.ts';
import { withoutSpeakers } from './names.ts';
import { loadWorded, shownRemark } from './wording.ts';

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
