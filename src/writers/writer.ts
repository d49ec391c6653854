import type { Place } from '../condense/windows.ts';
import type { Task } from '../core/progress.ts';
import type { ItemKind, Language } from '../core/types.ts';
import type { Sentence } from '../transcript/clean.ts';

export type Outcome = Extract<ItemKind, 'decision' | 'action'>;

/** What the writer can be asked for in one remark. A note may turn out to be a problem. */
export type Sought = Outcome | 'note';

/** A stretch of a meeting, as a writer is given it. */
export type Excerpt = {
  sentences: readonly Sentence[];
  /** The people among whom an action's owner is chosen. */
  owners: readonly string[];
  /** The most notes to write. */
  notes: number;
  /** Nothing is wanted but its title. */
  isAside?: boolean;
  /** The speech is thought to hold an item of this kind, and no other kind is wanted. */
  only?: Sought;
  /** With `only`: the words that take the task on, settle the matter or make the point. Any other item in the speech is not wanted. */
  remark?: string;
  /** With the `remark` of a task or a decision: a line that the adapter is made to write, so that a rater can learn from its states. */
  dictation?: string;
  /** Asks for the speech to be bucketed around these anchors, strongest first, to this share of its tokens. */
  pooling?: { anchors: readonly Place[]; share: number };
};

/** A sentence that has been neither cited nor checked. */
export type DraftItem = {
  kind: ItemKind;
  text: string;
  /** The writer's own probability that there was such an item to write. */
  confidence: number;
  /** The mean log probability of its tokens. */
  sureness?: number;
  /** Of a note: the same up to its last comma, and after it. */
  clauseSureness?: [start: number, end: number];
  /** Of a remark: how much truer and more worth having the rater finds it than a usual draft, mostly within 0.3 of 0. */
  rating?: number;
  /** Of a point: how much the writer thinks that it matters, from 1 to 3. */
  grade?: number;
  /** Of a point: the same by the picker, from 0 to 1. */
  salience?: number;
  /** Of a note or problem: the checker's log odds that it is worth having. */
  worth?: number;
  /** The checker's log odds that it is true, which but for a decision take in its sureness. */
  truth?: number;
  /** Its words were said, but its meaning may not have been. */
  doubtful?: boolean;
  /** It ran past the limit and was cut off. */
  unfinished?: boolean;
  owner?: string | null;
  /** The writer's probability of that owner, among the people whom it could choose. */
  ownerChance?: number;
  due?: string | null;
  /** The words that it was written from, without their times, and the places of their sentences in the meeting. */
  remark?: { text: string; sentences: { line: number; at: number }[] };
};

/** Whether the writer weighed a task's owner and deadline. Of a single remark, only an adapter does. */
export const hasWeighedTaking = ({ ownerChance }: Pick<DraftItem, 'ownerChance'>): boolean => ownerChance !== undefined;

export type Line = Omit<DraftItem, 'confidence'>;

export type Draft = { title: string; items: DraftItem[] };

/** A question, with the speech from which it is to be answered. */
export type Inquiry = {
  question: string;
  /** In the meeting's order. A jump in their utterances marks speech that was left out. */
  sentences: readonly Sentence[];
  /** Each sentence's relevance to the question, from 0 to 1. */
  relevance: readonly number[];
  /** The most sentences to write. */
  most: number;
};

/** `onDraft` hears of each draft as soon as it is written, in any order, and is waited for. */
export type Drafting = Task & { onDraft?(draft: Draft, excerpt: number): Promise<void> };

export type Answering = Task & { onSentence(text: string): void };

export type Writer = {
  draft(excerpts: readonly Excerpt[], language: Language, task?: Drafting): Promise<Draft[]>;
  /** Hands over each sentence of an answer, unchecked, as it is written. None means that the speech does not say. */
  answer(inquiry: Inquiry, language: Language, task: Answering): Promise<void>;
};
