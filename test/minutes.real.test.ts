import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { Minuta } from '../src/index.ts';

const minuta = new Minuta();
afterAll(() => minuta.close());

test('the depot meeting gives its decision, both actions and the open problem, and no other decision', async () => {
  const { minutes: expected } = JSON.parse(readFileSync('test/fixtures/formats/expected.json', 'utf8'));
  const { decisions, actions, problems } = await minuta.summarize('test/fixtures/formats/zoom.vtt', {
    date: '2025-03-11',
  });
  expect(decisions).toMatchObject([{ text: expect.stringMatching(/replace/i), origin: 'model' }]);
  for (const [at, subject] of ['purchase order', 'trailer'].entries()) {
    const { owner, due } = expected.actionItems[at];
    expect(actions.filter(({ text }) => text.includes(subject))).toMatchObject([{ owner, dueDate: due }]);
  }
  expect(problems).toContainEqual(expect.objectContaining({ text: expect.stringContaining('wiring') }));
});

test('a question gets a cited answer, or that the meeting does not say', async () => {
  const ask = (question) => minuta.ask('test/fixtures/formats/zoom.vtt', question);
  const { sentences, transcript } = await ask('How old is the compressor?');
  expect(sentences).toMatchObject([{ text: expect.stringMatching(/19|nineteen/), origin: 'model' }]);
  expect(transcript.utterances[sentences[0].citations[0]].text).toContain('compressor');
  expect(await ask('Which bank is lending the money?')).toMatchObject({ answered: false, sentences: [] });
});

test("the papers' methods run on the shipped adapters, and keep to this meeting", async () => {
  const depot = 'test/fixtures/formats/zoom.vtt';
  const { summary, dropped } = await minuta.summarize(depot, { method: 'paper' });
  expect(summary.length + dropped).toBeGreaterThan(3);
  expect(summary.filter(({ text }) => /remote|LCD/.test(text))).toEqual([]);
  const { sentences } = await minuta.ask(depot, 'What did the group say about the compressor?', { method: 'paper' });
  expect(sentences).toContainEqual(expect.objectContaining({ text: expect.stringMatching(/compressor|cold room/) }));
});
