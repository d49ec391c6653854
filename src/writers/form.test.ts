import { expect, test } from 'vitest';
import { Pen } from '../decode/pen.ts';
import { filledForm, fillForm, fillTaking, roleAfter } from './form.ts';
import { filledPoint, fillPoint } from './point.ts';
import { filledRemark, fillRemark } from './remark.ts';

const pieces = [''];
const vocabulary = {
  encode: (text) =>
    (text.match(/[.:]?\n| ?[\p{L}\d]+| ?[^\n]/gu) ?? []).map((piece) =>
      pieces.includes(piece) ? pieces.indexOf(piece) : pieces.push(piece) - 1,
    ),
  decode: (tokens) => tokens.map((token) => pieces[token]).join(''),
  isControl: (token) => token === 0,
};

/** Runs the form against a model that says `next(text so far)`, and returns the draft and all that it read. */
function steer(next, excerpt, fill = fillForm) {
  let text = '';
  const predict = () => {
    const [token = 0] = vocabulary.encode(next(text));
    return { logits: Float32Array.from({ length: 400 }, (_, at) => (at === token ? 30 : 0)), state: text };
  };
  const script = fill(new Pen(vocabulary, predict()), { owners: [], ...excerpt });
  for (let step = script.next(); ; step = script.next(predict())) {
    if (step.done) return { draft: step.value, text };
    text += vocabulary.decode(step.value);
  }
}

test('a model that writes the form it was trained on is read back exactly, and sees nothing else', () => {
  const draft = {
    title: 'Cold room',
    items: [
      { kind: 'action', text: 'Ask Dr. Li for the order.', owner: 'Ana Maria', due: 'by Friday' },
      { kind: 'action', text: 'Book a trailer.', owner: null, due: null },
      { kind: 'problem', text: 'Repairs cost 4200 euros.' },
    ],
  };
  const form = filledForm(draft);
  const steered = steer((text) => form.slice(text.length), { owners: ['Ana', 'Ana Maria'] });
  expect(steered.draft).toMatchObject(draft);
  expect(steered.draft.items[0].confidence).toBeCloseTo(1);
  expect(steered.draft.items[0].sureness).toBeCloseTo(0);
  expect(`${steered.text}Notes:\n- None\n`).toBe(form);
});

test('a remark is read back as it was trained, and one that holds nothing gives no item', () => {
  const read = (line) => {
    const reply = filledRemark('action', 'the van', line, { owner: 'Bo', due: 'today' });
    const script = (pen) => fillRemark(pen, 'action', { sentences: [], owners: ['Ana', 'Bo'] }, vocabulary);
    return steer((text) => reply.slice(text.length), {}, script).draft;
  };
  expect(read('Wash the van.')).toMatchObject([
    { kind: 'action', text: 'Wash the van.', confidence: expect.closeTo(1), owner: 'Bo', due: 'today' },
  ]);
  expect(read(null)).toEqual([]);
});

test('a dictated line is written whatever the model prefers, and is rated by the state after each of its tokens', () => {
  const reply = filledRemark('decision', 'the van', null);
  const seen = [];
  const excerpt = { sentences: [], owners: [], dictation: 'Vans stay.' };
  const script = (pen) => fillRemark(pen, 'decision', excerpt, vocabulary, (_, states) => seen.push(...states));
  const { draft } = steer((text) => reply.slice(text.length), {}, script);
  expect(draft).toMatchObject([{ text: 'Vans stay.', rating: 2 }]);
  expect(seen.map((read) => read.split(':').at(-1))).toEqual([' Vans', ' Vans stay']);
});

test("an owner's chance is shared with the others on offer", () => {
  const chanceAmong = (owners, reply) =>
    steer(
      (text) => reply.slice(text.length),
      {},
      (pen) => fillTaking(pen, owners),
    ).draft.ownerChance;
  expect(chanceAmong(['Ana', 'Bo'], ' | Bo | today\n')).toBeCloseTo(1);
  expect(chanceAmong(['Ana', 'Bo'], ' | Mallory | today\n')).toBeCloseTo(1 / 3);
});

test('a model that repeats itself is stopped, and can name only an owner on offer', () => {
  const line = '- Do it. | Mallory | now\n';
  const { draft } = steer(
    (text) => (text.includes('\n') ? line.slice(text.split('\n').at(-1).length) : ' T\n'.slice(text.length - 6)),
    { owners: ['Ana'] },
  );
  expect(draft.items.map(({ kind }) => kind)).toEqual(['decision', 'action', 'problem']);
  expect(['Ana', null]).toContain(draft.items[1].owner);
});

test('a sentence that never ends is marked as unfinished', () => {
  expect(steer(() => ' on').draft.items.map(({ unfinished }) => unfinished)).toEqual([true, true, true]);
});

test('training counts as choices the places where an item, an owner or a deadline may or may not follow', () => {
  const items = [
    { kind: 'action', text: 'Book it.', owner: 'Bo', due: 'today' },
    { kind: 'note', text: 'It is cheap.' },
  ];
  const marked = [...filledForm({ title: 'Van', items })].map(
    (letter, at, all) => `${roleAfter(all.slice(0, at).join('')) === 'choice' ? '^' : ''}${letter}`,
  );
  expect(marked.join('')).toBe(
    'Topic: Van\nDecisions:\n-^ None\nActions:\n-^ Book it. |^ Bo |^ today\n^Problems:\n-^ None\nNotes:\n-^ It is cheap.\n',
  );
});

test.each([
  [3, 'note'],
  [1, 'problem'],
])('a point of grade %i is read back as the %s that it was taught as', (grade, kind) => {
  const reply = filledPoint(grade, kind, 'The van is old.');
  const fill = (pen) => fillPoint(pen, [], vocabulary);
  const { draft, text } = steer((written) => reply.slice(written.length), {}, fill);
  expect(draft).toMatchObject([{ kind, text: 'The van is old.', grade: expect.closeTo(grade) }]);
  expect(draft[0].confidence).toBeCloseTo(1);
  expect(reply.startsWith(text)).toBe(true);
});
