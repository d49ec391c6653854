import fc from 'fast-check';
import { expect, test } from 'vitest';
import { heatOf, lanesOf, spansOf, topicSpansOf } from './chart.ts';

const said = (speaker, start, end, text = 'Words.') => ({ speaker, start, end, text });

test('any speech lies in order between 0 and 1, whatever its times', () => {
  const time = fc.option(fc.nat(5000), { freq: 20 });
  const utterance = fc.record({ speaker: fc.constant('Ana'), start: time, end: time, text: fc.string() });
  fc.assert(
    fc.property(fc.array(utterance), (utterances) =>
      spansOf(utterances).every(({ from, to }, at, all) => from >= (all[at - 1]?.from ?? 0) && to >= from && to <= 1),
    ),
    { seed: 1 },
  );
});

test('lanes follow the clock, and topics the speech behind their notes', () => {
  const utterances = [said('Ana', 100, 110), said('Bo', 150, 175, 'Three times words.'), said('Ana', 175, 200, '')];
  const spans = spansOf(utterances);
  expect(lanesOf(utterances, spans)).toMatchObject([
    { speaker: 'Bo', share: 0.75, spans: [{ from: 0.5, to: 0.75 }] },
    { speaker: 'Ana', share: 0.25 },
  ]);
  const topic = (title, citations, asked) => ({ title, notes: [{ citations }], asked });
  const topics = [topic('Why?', [2], true), topic('Late', [1, 0]), topic('Early', [0]), topic('Uncited', [])];
  expect(topicSpansOf(topics, spans)).toEqual([
    { title: 'Early', line: 0, from: 0, to: 0.5 },
    { title: 'Late', line: 1, from: 0.5, to: 1 },
  ]);
});

test('one dense utterance does not wash out the heat of the rest', () => {
  expect(heatOf([0, 1, 2, 3, 4, 400])).toEqual([0, 1, 2, 3, 4, 4]);
  expect(heatOf([0, 0])).toEqual([0, 0]);
});
