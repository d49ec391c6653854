import { InputError, ModelError } from '../core/errors.ts';
import { type Filter, forbidBefore, forbidRepeats, forceAt } from './filters.ts';

/**
 * Feeds one token to each row and returns the next token's log probabilities [rows, vocabulary], which the search may change.
 * There are always inputs x beams rows, input-major. `parents[row]` is the row of the previous step that this row
 * continues: always one of the same input, and on the first step the row itself.
 */
export type BeamStep = (tokens: number[], parents: number[]) => Promise<Float32Array>;

/** Each means what its namesake in transformers' `generate` does. */
export type BeamOptions = {
  beams: number;
  startToken: number;
  /** Ends a sequence, and is forced as the last token of one that reaches `maxLength`. */
  endToken: number;
  /** Always follows the start token. */
  forcedFirstToken?: number;
  /** Tokens, the start token included, that must come before the end token. */
  minLength: number;
  /** The most tokens in a sequence, the start and end tokens included. */
  maxLength: number;
  /** Finished sequences are ranked by log-probability / generated tokens ^ this, so more favours longer ones. */
  lengthPenalty: number;
  /** No run of this many tokens occurs twice. 0 allows any. */
  noRepeatNgram: number;
  /** Stop once `beams` sequences have finished, even if an open one is doing better than they did. */
  earlyStopping: boolean;
  /** Change the scores before the limits above do. */
  filters?: readonly Filter[];
  signal?: AbortSignal;
};

type Scored = { score: number };
type Finished = Scored & { sequence: number[] };
/** `parent` indexes the same input's open beams of the step before. */
type Beam = Finished & { parent: number };
type Candidate = Scored & { parent: number; token: number };
/** One input's beams, best first. It is over when none is open. */
type Search = { open: Beam[]; finished: Finished[] };

/** The best sequence for each input, from its start token to its end token, as `generate` returns it unpadded. */
export async function beamSearch(step: BeamStep, inputs: number, options: BeamOptions): Promise<number[][]> {
  checkOptions(options);
  const { beams, startToken, signal } = options;
  const filters = filtersFor(options);
  let searches = Array.from(
    { length: inputs },
    (): Search => ({ open: [{ sequence: [startToken], score: 0, parent: 0 }], finished: [] }),
  );
  for (let first = true; searches.some(({ open }) => open.length > 0); first = false) {
    signal?.throwIfAborted();
    // A row without an open beam still runs, so that the model's shapes stay fixed; its scores are ignored.
    const rows = searches.flatMap(({ open }) => Array.from({ length: beams }, (_, beam) => open[beam]));
    const all = await step(
      rows.map((beam) => beam?.sequence.at(-1) ?? startToken),
      rows.map((beam, row) => (beam && !first ? row - (row % beams) + beam.parent : row)),
    );
    const vocabulary = all.length / rows.length;
    searches = searches.map((search, input) => {
      // Each beam can end in one way only, so twice as many candidates always leave enough open.
      const candidates: Candidate[] = [];
      search.open.forEach((beam, parent) => {
        const row = input * beams + parent;
        const scores = all.subarray(row * vocabulary, (row + 1) * vocabulary);
        for (const filter of filters) filter(beam.sequence, scores);
        offerTokens(candidates, 2 * beams, scores, beam.score, parent);
      });
      return advance(search, candidates, options);
    });
  }
  return searches.map(({ finished: [best] }) => {
    if (!best) throw new ModelError('Beam search found no sequence: every next token was forbidden or had no score.');
    return best.sequence;
  });
}

export function checkOptions({ beams, maxLength }: Pick<BeamOptions, 'beams' | 'maxLength'>): void {
  if (!Number.isInteger(beams) || beams < 1) {
    throw new InputError(`Beam search needs a whole number of beams, at least 1, but got ${beams}.`);
  }
  if (!Number.isInteger(maxLength) || maxLength < 2) {
    throw new InputError(`Beam search needs a whole maximum length, at least 2, but got ${maxLength}.`);
  }
}

export function filtersFor(options: Omit<BeamOptions, 'lengthPenalty' | 'earlyStopping'>): Filter[] {
  const { filters = [], noRepeatNgram, minLength, maxLength, endToken, forcedFirstToken } = options;
  return [
    ...filters,
    ...(noRepeatNgram > 0 ? [forbidRepeats(noRepeatNgram)] : []),
    forbidBefore(minLength, endToken),
    ...(forcedFirstToken === undefined ? [] : [forceAt(1, forcedFirstToken)]),
    forceAt(maxLength - 1, endToken),
  ];
}

/** Adds one beam's continuations to the `limit` best so far. Almost every token costs one comparison. */
function offerTokens(best: Candidate[], limit: number, scores: Float32Array, base: number, parent: number): void {
  let bar = best[limit - 1]?.score ?? -Infinity;
  for (let token = 0; token < scores.length; token++) {
    const score = base + scores[token]!;
    if (score > bar) {
      keepBest(best, limit, { score, parent, token });
      bar = best[limit - 1]?.score ?? -Infinity;
    }
  }
}

function keepBest<T extends Scored>(best: T[], limit: number, entry: T): void {
  best.splice(best.findLastIndex(({ score }) => score >= entry.score) + 1, 0, entry);
  if (best.length > limit) best.pop();
}

function advance(search: Search, candidates: Candidate[], options: BeamOptions): Search {
  const { beams, endToken, lengthPenalty, earlyStopping } = options;
  const penalised = ({ score, sequence }: Finished): number => score / (sequence.length - 1) ** lengthPenalty;
  const open: Beam[] = [];
  const finished = [...search.finished];
  candidates.forEach(({ score, parent, token }, rank) => {
    const beam = { score, parent, sequence: [...search.open[parent]!.sequence, token] };
    if (token !== endToken) {
      if (open.length < beams) open.push(beam);
    } else if (rank < beams) {
      keepBest(finished, beams, { sequence: beam.sequence, score: penalised(beam) });
    }
  });
  // transformers' rule of thumb: the best open beam is judged at its present length, though it could yet gain.
  const worst = finished[beams - 1];
  const over = worst && (earlyStopping || !open[0] || penalised(open[0]) <= worst.score);
  return { open: over ? [] : open, finished };
}
