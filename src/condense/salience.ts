import type { MeetingTokens, Window } from './windows.ts';

/** A token shares in the scores of the content words this near it in its sentence, at this weight. */
const NEIGHBOURS = { reach: 8, weight: 0.5 };

/**
 * Makes the retrace scores of different windows comparable, and steadies them. The paper ranks them as they are,
 * which with a reconstructor as small as ours picks little better than chance.
 */
export function salience(
  { places, content }: Pick<MeetingTokens, 'places' | 'content'>,
  { start, response }: Window,
  scores: Float32Array,
): Float32Array {
  // Attention sums to one over the context, and a score is a mean over the response with its two marks,
  // so unscaled, the short exchanges of small talk would win.
  const scale = scores.length * (response.length + 2);
  return scores.map((own, at) => {
    let total = own;
    for (
      let other = Math.max(0, at - NEIGHBOURS.reach);
      other <= at + NEIGHBOURS.reach && other < scores.length;
      other++
    ) {
      const inSentence = places[start + other]?.sentence === places[start + at]?.sentence;
      if (other !== at && inSentence && content[start + other]) total += NEIGHBOURS.weight * scores[other]!;
    }
    return scale * total;
  });
}
