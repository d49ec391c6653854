import fc from 'fast-check';
import { expect, test } from 'vitest';
import { condenseMeeting } from './condense.ts';
import { countTokens } from './digest.ts';

const noAnchors = { reconstructor: async () => ({ anchors: async () => [] }) };
const condense = (utterances, settings, models = noAnchors) =>
  condenseMeeting({ transcript: { title: null, date: null, utterances }, settings }, models);
const spoken = (lines) => lines.map(([speaker, text], at) => ({ speaker, text, start: 10 * at, end: null }));
const chatter = (count) =>
  Array.from({ length: count }, (_, at) => [at % 2 ? 'Cy' : 'Di', 'It was a bit like that over there, really.']);

test('the text is never over budget, is in order, and holds only words that were said', async () => {
  const words = [
    'I will',
    'send',
    'the order',
    'by Friday.',
    'Can you?',
    'No.',
    'Zoë',
    '🙂',
    '<|endoftext|>',
    '12,500',
  ];
  const utterance = fc.record({
    speaker: fc.constantFrom('Ana', 'Okafor, Adaeze (Finance)', null),
    text: fc
      .array(fc.constantFrom(...words), { minLength: 1 })
      .map((said) => `and then there is the ${said.join(' ')}`),
    start: fc.option(fc.nat(9000)),
    end: fc.constant(null),
  });
  const meeting = fc.array(utterance, { minLength: 1, maxLength: 30, size: 'max' });
  const ranker = async () => ({
    index: async (all) => ({ relevance: async () => ({ rank: all.map((_, at) => (at % 7) / 7) }) }),
  });
  const property = fc.asyncProperty(
    meeting,
    fc.integer({ min: 90, max: 400 }),
    fc.boolean(),
    async (utterances, tokens, asked) => {
      const result = await condense(
        utterances,
        { tokens, query: asked ? 'Who?' : undefined },
        { ...noAnchors, ranker },
      );
      expect(result.tokens).toBe(countTokens(result.text));
      expect(result.tokens).toBeLessThanOrEqual(tokens);
      expect(result.utterances).toEqual([...new Set(result.utterances)].sort((a, b) => a - b));
      const said = result.utterances
        .map((at) => `${utterances[at].speaker ?? 'Unknown Speaker'} ${utterances[at].text}`)
        .join(' ');
      for (const word of result.text.match(/\p{L}+/gu)) expect(said).toContain(word);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a meeting that fits is kept whole with no model, a link uncut, and an unnamed voice apart', async () => {
  const link = `https://example.org/${'a1'.repeat(40)}`;
  const meeting = spoken([
    ['Ana', 'Um, the plan is here.'],
    ['Ana', link],
    [null, 'I will \u202eread it.'],
  ]);
  expect(await condense(meeting, { tokens: 500 }, {})).toMatchObject({
    text: `[0:00] Ana: the plan is here. ${link}\n[0:20] Unknown Speaker: I will read it.\n`,
    utterances: [0, 1, 2],
  });
});

test('a request keeps its refusal, and what is left out is marked', async () => {
  const meeting = spoken([
    ...chatter(20),
    ['Ana', 'Bo, can you send the signed contract to the supplier by Friday?'],
    ['Bo', 'No.'],
    ...chatter(20),
    ['Cy', 'I will book the large room for the training on Monday.'],
  ]);
  expect((await condense(meeting, { tokens: 56 })).text).toBe(
    `[3:20] Ana: Bo, can you send the signed contract to the supplier by Friday?
[3:30] Bo: No. …
[7:00] Cy: I will book the large room for the training on Monday.
`,
  );
});

test('of like sentences, the one with anchors is kept', async () => {
  const meeting = spoken(
    Array.from({ length: 30 }, (_, at) => [`Guest ${at}`, 'The roof of the barn leaks in heavy rain.']),
  );
  const anchors = async () => [1, 4, 5].map((word) => ({ sentence: 17, word }));
  expect((await condense(meeting, { tokens: 25 }, { reconstructor: async () => ({ anchors }) })).utterances).toEqual([
    17,
  ]);
});

test('a budget that holds no sentence is refused', async () => {
  await expect(condense(spoken(chatter(5)), { tokens: 3 })).rejects.toThrow('too small');
});
