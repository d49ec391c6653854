/** A checker by which every claim follows. */
export const credulous = async () => ({ follows: async () => 10 });

/** A writer's `draft`, from what it is to write for one excerpt. */
export const drafting =
  (write) =>
  async (excerpts, _, { onDraft } = {}) => {
    const drafts = excerpts.map(write);
    for (const [at, draft] of drafts.entries()) await onDraft?.(draft, at);
    return drafts;
  };

const [TAKES_ON, SETTLES] = [/\b(?:will|'ll|can you)\b/i, /\b(?:agreed|decided|replace)\b/i];

/** A spotter that is sure of the sentences which match, and of no others. */
export function spotting({ action = TAKES_ON, decision = SETTLES } = {}) {
  const spot = ({ text }) => ({ action: action.test(text) ? 0.9 : 0.01, decision: decision.test(text) ? 0.9 : 0.01 });
  return async () => ({ spots: async ({ lines }) => lines.flatMap(({ sentences }) => sentences.map(spot)) });
}
