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
