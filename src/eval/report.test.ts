import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../test/tiny.ts';
import { nearest } from './answers.ts';
import { predictAll, readPredictions, sampleOf } from './predictions.ts';
import { reportOn, reportOnLines } from './report.ts';
import { estimate, pairedEstimate } from './statistics.ts';
import { controls } from './summaries.ts';

const folder = temporaryFolder();
const caseOf = (id, reference, more) => ({ meeting: { id, utterances: [] }, reference, ...more });

describe('intervals', () => {
  test('agree with the normal approximation for independent scores', () => {
    const { mean, low, high } = estimate(Array.from({ length: 100 }, (_, at) => [at % 2 ? 10 : 30]));
    expect(mean).toBe(20);
    expect(Math.abs(high - low - 2 * 1.96)).toBeLessThan(0.3);
  });

  test('do not narrow when each meeting repeats itself', () => {
    const once = [[10], [20], [60]];
    expect(estimate(once.map((group) => Array(30).fill(group[0])))).toEqual(estimate(once));
  });

  test('a steady difference is significant, and one that changes sign is not', () => {
    expect(pairedEstimate([[1], [2], [1], [3], [2], [1]]).p).toBeLessThan(0.01);
    expect(pairedEstimate([[1], [-2], [-1], [3], [-2], [1]]).p).toBeGreaterThan(0.5);
  });
});

test('a report pairs rivals on the cases that they have, and measures recall of the marked speech', () => {
  const cases = [caseOf('a', 'we ship', { span: 'so we ship today' }), caseOf('b', 'we wait')];
  expect(reportOn(cases, ['we ship', 'we go'], { other: [undefined, 'we wait'], none: [] })).toMatchObject({
    rouge1: { mean: 75, low: 50, high: 100 },
    spanRecall: { rouge1: { mean: 50 } },
    against: { other: { cases: 1, rouge1: { mean: 100 }, difference: { rouge1: { mean: -50 } } } },
  });
});

test('files of lines are scored line by line, and must be of one length', async () => {
  const files = Object.entries({ a: 'we ship\r\n\r\n', b: 'we ship\nwe wait', c: 'we ship\n' }).map(([name, text]) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  });
  expect((await reportOnLines(files[0], files[1])).rouge2.mean).toBe(50);
  await expect(reportOnLines(files[2], files[1])).rejects.toThrow('has 1 lines');
});

test('the controls give each meeting a typical summary of its type, and that written for another', () => {
  const cases = ['ES1a', 'ES1b', 'ES2a'].map((id) => caseOf(id, ''));
  const training = ['red cat', 'red dog', 'old dog'].map((summary, at) => ({ id: `TS${at}a`, summary }));
  expect(controls('ami', cases, ['one', 'two', 'three'], training)).toEqual({
    'fixed summary': ['red dog', undefined, 'red dog'],
    'another meeting': ['three', undefined, 'one'],
  });
});

test('the two-stage baseline takes the nearest utterances in order, and with no scores the first', () => {
  const speech = { ids: [1, 2, 3, 4, 5], utterances: [0, 0, 1, 2, 2] };
  expect(nearest(speech, [0.5, 0.1, 0.9], 3).ids).toEqual([1, 4, 5]);
  expect(nearest(speech, [0, 0, 0], 3).ids).toEqual([1, 2, 3]);
});

describe('predictions', () => {
  const cases = ['a', 'b', 'c', 'd'].map((id) => caseOf(id, '', { query: 'Why?' }));
  const system = (more) => ({ identity: 1, trainedOn: [], predict: vi.fn(async ({ meeting }) => meeting.id), ...more });
  const file = join(folder, 'new', 'predictions.jsonl');

  test('a larger sample takes in a smaller one, and only what is missing is written', async () => {
    const counting = system();
    await predictAll(sampleOf(cases, 2), counting, file);
    await expect(readPredictions(cases, file)).rejects.toThrow('holds 2 of the 4');
    await predictAll(sampleOf(cases, 3), counting, file);
    expect(counting.predict).toHaveBeenCalledTimes(3);
    expect(await predictAll(cases, counting, file)).toEqual(['a', 'b', 'c', 'd']);
  });

  test('a query that is asked twice has two lines, however often the run is resumed', async () => {
    const twice = join(folder, 'twice.jsonl');
    for (const _ of [1, 2]) await predictAll([cases[0], cases[0]], system(), twice);
    expect(readFileSync(twice, 'utf8').trim().split('\n')).toHaveLength(2);
  });

  test("another system's file is refused and left alone", async () => {
    const before = readFileSync(file, 'utf8');
    await expect(predictAll(cases, system({ identity: 2 }), file)).rejects.toThrow('other settings');
    expect(readFileSync(file, 'utf8')).toBe(before);
  });

  test.each(['c', 'qmsum/train/c'])('a meeting that a card lists as %s is refused', async (known) => {
    await expect(predictAll(cases, system({ trainedOn: [known] }), file)).rejects.toThrow('trained on c');
  });
});
