/** The base model of each role. */
export const BASES = { reconstructor: 'facebook/bart-base', writer: 'HuggingFaceTB/SmolLM3-3B' } as const;
