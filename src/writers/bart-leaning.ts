import type { Filter } from '../decode/filters.ts';
import type { UsualMeeting } from '../models/adapter.ts';
import type { Tokenizer } from '../models/tokenizer.ts';
import { termsOf } from '../transcript/terms.ts';

// Trained on few summaries, BART writes what they usually say. This leans it towards what sets one meeting apart from them.

type Vocabulary = Pick<Tokenizer, 'encode' | 'decode'>;

/** What a piece gains or loses for the logarithm of how much more or less often than usual it is said. Chosen on AMI's validation set. */
const WEIGHT = { more: 1.4, less: 0.7 };
const MOST_SURPRISE = 3;
/** A piece that the usual meeting says less often than this counts as never said. */
const LEAST_COUNT = 0.1;

/** How often a meeting of `tokens` tokens says each piece of a content word, going by these meetings. */
export function usualCounts(
  meetings: readonly (readonly number[])[],
  tokens: number,
  vocabulary: Vocabulary,
): UsualMeeting['counts'] {
  const usual = new Map<string, number>();
  for (const ids of meetings) {
    for (const [piece, count] of countPieces(ids, vocabulary))
      usual.set(piece, (usual.get(piece) ?? 0) + (count * tokens) / ids.length / meetings.length);
  }
  return Object.fromEntries(
    [...usual].filter(([, count]) => count >= LEAST_COUNT).map(([piece, count]) => [piece, +count.toPrecision(2)]),
  );
}

/** A piece gains only until it has been written, or the summary would say it over and over. */
export function leaningFrom(usual: UsualMeeting, ids: readonly number[], vocabulary: Vocabulary): Filter {
  const said = countPieces(ids, vocabulary);
  const expected = new Map(Object.entries(usual.counts));
  const leanings = [...new Set([...said.keys(), ...expected.keys()])].map((piece) => {
    const count = ((expected.get(piece) ?? 0) * ids.length) / usual.tokens;
    const surprise = Math.min(Math.log(((said.get(piece) ?? 0) + 1) / (count + 1)), MOST_SURPRISE);
    return { tokens: tokensOf(piece, vocabulary), bias: surprise * (surprise > 0 ? WEIGHT.more : WEIGHT.less) };
  });
  return (sequence, scores) => {
    const written = new Set(sequence);
    for (const { tokens, bias } of leanings) {
      if (bias > 0 && tokens.some((token) => written.has(token))) continue;
      for (const token of tokens) scores[token]! += bias;
    }
  };
}

/** A piece is a token's spelling, whatever its case and the space before it. */
function countPieces(ids: readonly number[], vocabulary: Vocabulary): Map<string, number> {
  const byToken = new Map<number, number>();
  for (const id of ids) byToken.set(id, (byToken.get(id) ?? 0) + 1);
  const counts = new Map<string, number>();
  for (const [id, count] of byToken) {
    const piece = vocabulary.decode([id]).trim().toLowerCase();
    if (/^[a-z\d]+$/.test(piece) && termsOf(piece, 'en').length > 0)
      counts.set(piece, (counts.get(piece) ?? 0) + count);
  }
  return counts;
}

function tokensOf(piece: string, vocabulary: Vocabulary): number[] {
  const cases = new Set([piece, piece[0]!.toUpperCase() + piece.slice(1), piece.toUpperCase()]);
  return [...cases]
    .flatMap((spelling) => [vocabulary.encode(spelling), vocabulary.encode(` ${spelling}`)])
    .filter(({ length }) => length === 1)
    .flat();
}
