import type { Language } from '../core/types.ts';
import type { Pen, Vocabulary } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import { chanceOf, fillForm } from './form.ts';
import { writeNotes } from './notes.ts';
import { closingRequest, notesRequest, remarkRequest } from './prompts.ts';
import { restate } from './remark.ts';
import type { Draft, Excerpt } from './writer.ts';

/** `confidence` stands for that of every item in the draft. */
export type Written = Partial<Draft> & { confidence?: number };

/** One thing that the local writer is asked after it has read an excerpt. `isTuned` parts are the adapter's. */
type Part = { request: string; isTuned: boolean; script(pen: Pen): Script<Written> };

/**
 * The adapter knows best whether there is a task or a decision. But it imitates dense labels, fuses remarks that it
 * cannot follow, and cannot be pointed at one of them, so notes and the wording of a remark are left to the base model.
 */
export function partsOf(excerpt: Excerpt, language: Language, vocabulary: Pick<Vocabulary, 'encode'>): Part[] {
  const { only, remark } = excerpt;
  const tuned = { request: closingRequest(language), isTuned: true };
  if (only && remark !== undefined) {
    const weighing: Part = {
      ...tuned,
      *script(pen) {
        return { confidence: yield* chanceOf(pen, only) };
      },
    };
    const wording: Part = {
      request: remarkRequest(only, remark),
      isTuned: false,
      *script(pen) {
        return { items: [{ ...(yield* restate(pen, only, remark, excerpt.sentences, vocabulary)), confidence: 1 }] };
      },
    };
    return [weighing, wording];
  }
  function* noting(pen: Pen): Script<Written> {
    return { items: yield* writeNotes(pen, excerpt, vocabulary) };
  }
  const form: Part = { ...tuned, script: (pen) => fillForm(pen, excerpt) };
  const notes: Part = { request: notesRequest(excerpt.notes, language), isTuned: false, script: noting };
  return excerpt.notes > 0 ? [form, notes] : [form];
}

export function draftOf(parts: readonly Written[]): Draft {
  const confidence = parts.find((part) => part.confidence !== undefined)?.confidence;
  return {
    title: parts.find(({ title }) => title)?.title ?? '',
    items: parts
      .flatMap(({ items = [] }) => items)
      .filter(({ text }) => text)
      .map((item) => ({ ...item, confidence: confidence ?? item.confidence })),
  };
}
