import fc from 'fast-check';
import { expect, test } from 'vitest';
import { item, spoken } from '../../test/minuting.ts';
import { credulous, drafting, spotting } from '../../test/scripted.ts';
import { indexMeeting } from '../evidence/index.ts';
import { asidesOf, withAsides } from './asides.ts';
import { writeMinutes } from './minutes.ts';
import { minutesSettings } from './options.ts';

const chat = (turns) => Array.from({ length: turns }, (_, at) => `Well, yes, so that is how it was, I think, ${at}.`);
const BOILER = 'The boiler is 19 years old.';
const FAIR = 'The summer fair raised 900 pounds.';

/** The headings and their notes, when the writer calls the passage "Boiler" and any aside `title`. */
async function topicsWith(title, { between = 20, agenda } = {}) {
  const transcript = { ...spoken([BOILER, ...chat(between), FAIR]), agenda };
  const draft = drafting(({ isAside }) =>
    isAside ? { title, items: [] } : { title: 'Boiler', items: [item('note', BOILER), item('note', FAIR)] },
  );
  const models = { writer: async () => ({ draft }), checker: credulous, spotter: spotting() };
  const { topics } = await writeMinutes(transcript, minutesSettings({}), models);
  return topics.map(({ title, notes }) => [title, ...notes.map(({ text }) => text)]);
}

test('a note on another subject of the same passage gets a heading of its own', async () => {
  expect(await topicsWith('Summer fair')).toEqual([
    ['Boiler', BOILER],
    ['Summer fair', FAIR],
  ]);
});

test('the agenda names that heading, if it can', async () => {
  expect((await topicsWith('Summer fair', { agenda: ['2. The fair'] }))[1]).toEqual(['2. The fair', FAIR]);
});

test.each([
  ['soon after its subject was named', 'Summer fair', { between: 2 }],
  ['whose own title was not said', 'Parking permits', {}],
  ['whose own title names only the talk around it', 'How it was, I think', {}],
  ['whose own title names the same subject', 'Boiler and summer fair', {}],
])('a note %s stays where it is', async (_, title, options) => {
  expect(await topicsWith(title, options)).toEqual([['Boiler', BOILER, FAIR]]);
});

test('asides with another subject between them keep their own headings, though these share a word', () => {
  const said = [BOILER, FAIR, 'The roof leaks.', 'The summer concert sold out.'];
  const meeting = indexMeeting(spoken(said.flatMap((text) => [text, ...chat(20)])), 'en');
  const notes = said.map((text, at) => ({ id: `n${at}`, text, citations: [21 * at] }));
  const topics = [
    { title: 'Boiler', notes: notes.slice(0, 2) },
    { title: 'Roof', notes: notes.slice(2) },
  ];
  const titles = ['Summer fair', 'Summer concert'];
  const asides = asidesOf(meeting, topics).map((found, at) => ({ ...found, title: titles[at] }));
  expect(withAsides(meeting, topics, asides).map(({ title }) => title)).toEqual([
    'Boiler',
    titles[0],
    'Roof',
    titles[1],
  ]);
});

test('every note is kept once, under a heading that is not empty', () => {
  const subject = fc.constantFrom('boiler', 'roof', 'fair', 'parking');
  const stretch = fc.record({ said: subject, title: subject, aside: subject, gap: fc.nat(15) });
  fc.assert(
    fc.property(fc.array(stretch, { maxLength: 6 }), (stretches) => {
      const lines = [];
      const topics = stretches.map(({ said, title, gap }, at) => {
        const note = { id: `n${at}`, text: `The ${said} is late.`, citations: [lines.length] };
        lines.push(note.text, ...chat(gap));
        return { title, notes: [note] };
      });
      const meeting = indexMeeting(spoken(lines), 'en');
      const asides = asidesOf(meeting, topics).map((found, at) => ({ ...found, title: stretches[at].aside }));
      const after = withAsides(meeting, topics, asides);
      expect(after.flatMap(({ notes }) => notes.map(({ id }) => id)).sort()).toEqual(topics.map((_, at) => `n${at}`));
      expect(after.filter(({ notes }) => notes.length === 0)).toEqual([]);
    }),
    { seed: 1, numRuns: 50 },
  );
});
