import type { Place } from '../condense/windows.ts';
import type { Language } from '../core/types.ts';
import { type Cue, cuePattern } from '../evidence/cues.ts';
import { timePhrases } from '../evidence/times.ts';
import type { Sentence } from '../transcript/clean.ts';
import { plainSpeech, termsOf } from '../transcript/terms.ts';

export function signalsOf(sentences: readonly Sentence[], anchors: readonly Place[], language: Language) {
  const held = sentences.map(() => 0);
  for (const { sentence } of anchors) held[sentence]!++;
  const plain = sentences.map(({ words }) => plainSpeech(words.join(' '), language));
  const terms = plain.map((speech) => new Set(termsOf(speech, language)));
  const uses = new Map<string, number>();
  for (const own of terms) for (const term of own) uses.set(term, (uses.get(term) ?? 0) + 1);
  return sentences.map(({ words }, at) => {
    const says = (cue: Cue): number => Number(cuePattern(cue, language).test(plain[at]!));
    return {
      anchors: Math.log1p(held[at]!),
      terms: Math.log1p(terms[at]!.size),
      length: Math.log(words.length),
      recurring: Math.log1p([...terms[at]!].reduce((t, term) => t + Math.log(uses.get(term)!), 0)),
      time: Number(timePhrases(words.join(' '), language).length > 0),
      digit: Number(/\d/.test(plain[at]!)),
      asks: Number(plain[at]!.endsWith('?')),
      ...Object.fromEntries(
        (
          [
            'promise',
            'plan',
            'request',
            'settle',
            'reverse',
            'motion',
            'choice',
            'errand',
            'hedge',
            'past',
            'logistics',
            'accept',
            'refuse',
            'not',
          ] as const
        ).map((c) => [c, says(c)]),
      ),
    };
  });
}
export const worthOf = (s: readonly Sentence[], a: readonly Place[], l: Language): number[] =>
  signalsOf(s, a, l).map((x) => x.terms + x.anchors);
