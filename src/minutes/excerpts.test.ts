import { describe, expect, test } from 'vitest';
import { item, minutesOf, spoken } from '../../test/minuting.ts';

describe('what the writer reads', () => {
  const talk = Array.from({ length: 150 }, (_, at) => `The garden report number ${at} was about the weather there.`);
  const long = spoken(talk.with(76, 'I will phone the plumber about the leak.'));
  const words = ({ seen }) =>
    seen.excerpts
      .filter(({ only }) => !only)
      .flatMap(({ sentences }) => sentences.flatMap((sentence) => sentence.words));

  test('is less at each lower level of detail, but keeps a promise', async () => {
    const [full, standard, brief] = await Promise.all(
      ['full', 'standard', 'brief'].map((detail) => minutesOf(long, [], { detail })),
    );
    expect(words(full).join(' ')).toBe(long.utterances.map(({ text }) => text).join(' '));
    expect([full, standard].map(({ seen }) => seen.retraced)).toEqual([false, true]);
    expect(words(standard).length).toBeLessThan(words(full).length);
    expect(words(brief).length).toBeLessThan(words(standard).length);
    expect(words(brief)).toContain('plumber');
  });

  test('is not condensed in French', async () => {
    const french = spoken(talk.map((_, at) => `Le rapport numéro ${at} du jardin parlait du temps qu'il fait.`));
    expect(await minutesOf(french, [])).toMatchObject({ language: 'fr', seen: { retraced: false } });
  });

  test.each([
    ['greetings', ['Hi.', 'Hello.', 'Okay, thanks.']],
    ['a recogniser repeating one phrase', Array(300).fill('Thank you.')],
  ])('is nothing for %s', async (_, lines) => {
    const minutes = await minutesOf(spoken(lines), [item('decision', 'Thanks were agreed.')]);
    expect(minutes).toMatchObject({ summary: [], decisions: [], actions: [], topics: [], seen: { excerpts: [] } });
  });
});
