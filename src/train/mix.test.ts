import { expect, test } from 'vitest';
import { seededRandom } from '../core/random.ts';
import { mixed } from './mix.ts';

const many = (count, kind, corpus) => Array.from({ length: count }, (_, at) => ({ kind, source: `${corpus}/${at}` }));
const counted = (examples) => {
  const counts = {};
  for (const name of examples.map(({ kind, source }) => `${kind} ${source[0]}`)) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
};
const shares = { task: 0.75, point: 0.25 };

test('each kind has its share, and a large corpus no more of it than a small one', () => {
  const examples = [...many(900, 'task', 'a'), ...many(40, 'task', 'b'), ...many(900, 'point', 'a')];
  const drawn = mixed(examples, shares, 80, seededRandom(1));
  expect(counted(drawn)).toEqual({ 'task a': 30, 'task b': 30, 'point a': 20 });
  expect(new Set(drawn).size).toBe(80);
});

test('what a kind or a corpus cannot fill goes to the others', () => {
  const examples = [...many(90, 'point', 'a'), ...many(2, 'point', 'b'), ...many(5, 'task', 'a')];
  expect(counted(mixed(examples, shares, 40, seededRandom(1)))).toEqual({ 'task a': 5, 'point a': 33, 'point b': 2 });
  expect(mixed(examples, shares, 500, seededRandom(1))).toHaveLength(97);
});

test('a corpus with a weight counts as that many', () => {
  const examples = [...many(90, 'task', 'a'), ...many(90, 'task', 'b')];
  expect(counted(mixed(examples, shares, 40, seededRandom(1), { b: 3 }))).toEqual({ 'task a': 10, 'task b': 30 });
});
