import { expect, test } from 'vitest';
import { parseCorrections, renameSpeakers, replaceWords } from './corrections.ts';

test.each([
  ['The Pre-door team, pre-doors.', { 'pre-door': 'Praetor' }, 'The Praetor team, pre-doors.'],
  ['a cash net, a cash', { 'a cash': 'Akash', 'a cash net': 'Akashnet' }, 'Akashnet, Akash'],
  ['left right', { left: 'right', right: 'left' }, 'right left'],
  ["Don's plan, don't", { don: 'Dawn' }, "Dawn's plan, don't"],
  ['c++ costs (x)', { 'c++': '$& C', '(x)': '$1' }, '$& C costs $1'],
  ['José, Jos', { jos: 'Joss' }, 'José, Joss'],
])('replaces whole words in %s', (text, replacements, expected) => {
  expect(replaceWords(text, replacements)).toBe(expected);
});

test('swaps and merges speakers without touching the others', () => {
  const utterances = ['A', 'B', 'c', 'constructor', null].map((speaker) => ({
    speaker,
    start: null,
    end: null,
    text: 'Hi.',
  }));
  const renamed = renameSpeakers({ title: null, date: null, utterances }, { A: 'B', B: 'A', C: 'A' });
  expect(renamed.utterances.map(({ speaker }) => speaker)).toEqual(['B', 'A', 'A', 'constructor', null]);
});

test('reads entries, and names one that has no replacement', () => {
  expect(parseCorrections(['a = b=c', 'd -> e', 'f\tg'], '--replace')).toEqual({ a: 'b=c', d: 'e', f: 'g' });
  expect(() => parseCorrections(['Praetor'], '--replace')).toThrow('--replace needs the form "old=new", not "Praetor"');
});
