import type { Place } from '../condense/windows.ts';
import type { Task } from '../core/progress.ts';
import type { ItemKind, Language } from '../core/types.ts';
import type { Sentence } from '../transcript/clean.ts';

/** A stretch of a meeting, as a writer is given it. */
export type Excerpt = {
  sentences: readonly Sentence[];
  /** The people among whom an action's owner is chosen. */
  owners: readonly string[];
  /** The most notes to write. */
  notes: number;
  /** Asks for the speech to be bucketed around these anchors, strongest first, to this share of its tokens. */
  pooling?: { anchors: readonly Place[]; share: number };
};

/** A sentence that has been neither cited nor checked. */
export type DraftItem = {
  kind: ItemKind;
  text: string;
  /** The writer's own probability that there was such an item to write. */
  confidence: number;
  /** It ran past the limit and was cut off. */
  unfinished?: boolean;
  owner?: string | null;
  due?: string | null;
};

export type Draft = { title: string; items: DraftItem[] };

export type Writer = {
  draft(excerpts: readonly Excerpt[], language: Language, task?: Task): Promise<Draft[]>;
  /** One sentence on what a meeting with these main topics was about, or null if it did not come to an end. */
  describe(topics: readonly string[], language: Language, task?: Task): Promise<string | null>;
};
