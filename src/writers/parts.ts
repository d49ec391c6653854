import type { Language } from '../core/types.ts';
import type { Pen, Vocabulary } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import { fillForm } from './form.ts';
import { leaningOn, writeNotes } from './notes.ts';
import { closingRequest, notesRequest, remarkRequest } from './prompts.ts';
import { fillRemark, restate } from './remark.ts';
import type { Draft, Excerpt } from './writer.ts';

/** One thing that the local writer is asked after it has read an excerpt. */
type Part = { request: string; script(pen: Pen): Script<Partial<Draft>> };

/** An adapter has learnt one reply for each excerpt. Without one, notes come out truer when they are asked for apart. */
export function partsOf(
  excerpt: Excerpt,
  language: Language,
  vocabulary: Pick<Vocabulary, 'encode'>,
  isAdapted: boolean,
): Part[] {
  const { sentences, only, remark } = excerpt;
  if (only && remark !== undefined) {
    const wording: Part = {
      request: remarkRequest(only, remark),
      *script(pen) {
        if (isAdapted) return { items: yield* fillRemark(pen, only, sentences, vocabulary) };
        return { items: [{ ...(yield* restate(pen, only, remark, sentences, vocabulary)), confidence: 1 }] };
      },
    };
    return [wording];
  }
  const request = closingRequest(language);
  if (isAdapted) return [{ request, script: (pen) => fillForm(pen, excerpt, leaningOn(sentences, vocabulary, 0)) }];
  const form: Part = { request, script: (pen) => fillForm(pen, { ...excerpt, notes: 0 }) };
  const notes: Part = {
    request: notesRequest(excerpt.notes, language),
    *script(pen) {
      return { items: yield* writeNotes(pen, excerpt, vocabulary) };
    },
  };
  return excerpt.notes > 0 ? [form, notes] : [form];
}

export function draftOf(parts: readonly Partial<Draft>[]): Draft {
  return {
    title: parts.find(({ title }) => title)?.title ?? '',
    items: parts.flatMap(({ items = [] }) => items).filter(({ text }) => text),
  };
}
