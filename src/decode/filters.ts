/**
 * Changes, in place, the scores [vocabulary] of the token that would follow `sequence`.
 * Lengths count the whole sequence, its start token included, as transformers does.
 */
export type Filter = (sequence: readonly number[], scores: Float32Array) => void;

/** Forbids `token` until the sequence holds `length` tokens. */
export function forbidBefore(length: number, token: number): Filter {
  return (sequence, scores) => {
    if (sequence.length < length) scores[token] = -Infinity;
  };
}

/** Makes `token` certain at index `position`, whatever earlier filters decided. */
export function forceAt(position: number, token: number): Filter {
  return (sequence, scores) => {
    if (sequence.length !== position) return;
    scores.fill(-Infinity);
    scores[token] = 0;
  };
}

/** Forbids every token that would complete a run of `size` tokens that the sequence already holds. */
export function forbidRepeats(size: number): Filter {
  return (sequence, scores) => {
    const tail = sequence.length - size + 1;
    for (let start = 0; start < tail; start++) {
      let matched = 0;
      while (matched < size - 1 && sequence[start + matched] === sequence[tail + matched]) matched++;
      if (matched === size - 1) scores[sequence[start + matched]!] = -Infinity;
    }
  };
}
