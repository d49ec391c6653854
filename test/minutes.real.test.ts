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
  expect(actions.map(({ owner, dueDate }) => [owner, dueDate])).toEqual(
    expected.actionItems.map(({ owner, due }) => [owner, due]),
  );
  expect(actions.map(({ text }) => text)).toEqual([
    expect.stringContaining('purchase order'),
    expect.stringContaining('trailer'),
  ]);
  expect(problems).toContainEqual(expect.objectContaining({ text: expect.stringContaining('wiring') }));
});
