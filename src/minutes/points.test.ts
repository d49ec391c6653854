import { expect, test } from 'vitest';
import { spoken } from '../../test/minuting.ts';
import { credulous, drafting, spotting } from '../../test/scripted.ts';
import { seededRandom } from '../core/random.ts';
import { indexMeeting } from '../evidence/index.ts';
import { writeMinutes } from './minutes.ts';
import { minutesSettings } from './options.ts';
import { pointsOf } from './points.ts';

const picked = (lines, saliences, most) =>
  pointsOf({ ...indexMeeting(spoken(lines), 'en'), saliences }, most).map(({ at }) => at);

test('the most salient sentences are picked, in the order of speech, and never a dull one', () => {
  const lines = ['The lift is broken.', 'Good morning.', 'The roof leaks.', 'Rents rise in May.'];
  expect(picked(lines, [0.5, 0.01, 0.3, 0.9], 2)).toEqual([0, 3]);
  expect(picked(lines, [0.5, 0.01, 0.3, 0.9], 4)).toEqual([0, 2, 3]);
});

test("a sentence that is said again, or is a scrap of its neighbour's point, is not picked beside it", () => {
  const lines = ['The lift is broken. Quite badly.', 'The roof leaks.', 'The lift is broken.'];
  expect(picked(lines, [0.9, 0.8, 0.7, 0.6], 4)).toEqual([0, 2]);
});

test('a larger budget only adds points', () => {
  const random = seededRandom(3);
  const lines = Array.from({ length: 30 }, (_, at) => `Flat ${at} is let. Its rent is ${at + 500}.`);
  for (let most = 0; most < 20; most++) {
    const saliences = Array.from({ length: 60 }, random);
    expect(picked(lines, saliences, most)).toHaveLength(most);
    expect(picked(lines, saliences, most + 1)).toEqual(expect.arrayContaining(picked(lines, saliences, most)));
  }
});

/** The writer words the point of each sentence with a figure as `worded` has it. */
async function minutesOf(lines, worded) {
  const [excerpts, partials] = [[], []];
  const draft = drafting((excerpt) => {
    excerpts.push(excerpt);
    const item = { kind: 'note', confidence: 0.9, sureness: -0.1, grade: 2, ...worded[excerpt.remark] };
    return { title: 'Rents', items: item.text ? [item] : [] };
  });
  const saliences = async ({ lines }) =>
    lines.flatMap(({ sentences }) => sentences.map(({ text }) => (/\d/.test(text) ? 0.8 : 0)));
  const models = {
    writer: async () => ({ draft }),
    checker: credulous,
    spotter: spotting(),
    picker: async () => ({ saliences }),
  };
  const onPartial = (partial) => partials.push(partial);
  return { ...(await writeMinutes(spoken(lines), minutesSettings({}), models, { onPartial })), excerpts, partials };
}

const meeting = ['So, about the rents.', 'They rise by 4 percent.', 'And the lift has been broken for 3 weeks.'];

test('notes and problems are worded point by point, cite their points, and show as they come', async () => {
  const { topics, problems, excerpts, partials } = await minutesOf(meeting, {
    [meeting[1]]: { text: 'The rents rise by 4 percent.' },
    [meeting[2]]: { kind: 'problem', text: 'The lift has been broken for 3 weeks.' },
  });
  expect(excerpts.map(({ notes, only }) => only ?? notes)).toEqual([0, 'note', 'note']);
  expect(topics).toMatchObject([{ title: 'Rents', notes: [{ text: 'The rents rise by 4 percent.' }] }]);
  expect(topics[0].notes[0].citations).toContain(1);
  expect(problems).toMatchObject([{ citations: [2] }]);
  expect(partials.map((partial) => partial.topics.length + partial.problems.length)).toEqual([0, 1, 2]);
});

test('a point with a figure that was not said is dropped and counted', async () => {
  const { topics, dropped } = await minutesOf(meeting, { [meeting[1]]: { text: 'The rents rise by 14 percent.' } });
  expect([topics, dropped]).toEqual([[], 1]);
});

test.each([
  [-0.1, 'The rents rise by 4 percent, and the lift has been broken for 3 weeks.'],
  [-0.6, 'The rents rise by 4 percent.'],
])('a last clause of sureness %d leaves "%s"', async (end, kept) => {
  const text = 'The rents rise by 4 percent, and the lift has been broken for 3 weeks.';
  const { topics } = await minutesOf(meeting, { [meeting[1]]: { text, clauseSureness: [-0.1, end] } });
  expect(topics[0].notes).toMatchObject([{ text: kept }]);
});

test('of two points side by side that are worded alike, the fuller stays', async () => {
  const lines = ['The lift in block 2 is broken.', 'It has been broken for 3 weeks, and the landlord knows.'];
  const fuller = 'The lift in block 2 has been broken for 3 weeks.';
  const { topics } = await minutesOf(lines, { [lines[0]]: { text: lines[0] }, [lines[1]]: { text: fuller } });
  expect(topics[0].notes).toMatchObject([{ text: fuller }]);
});

test('a motion that failed is no open problem', async () => {
  const lines = ['I move to approve the permit for 53 Grove Street.', 'Second.', 'All in favour? The motion fails.'];
  const text = 'The motion to approve the permit for 53 Grove Street fails.';
  const { problems } = await minutesOf(lines, { [lines[0]]: { kind: 'problem', text } });
  expect(problems).toEqual([]);
});
