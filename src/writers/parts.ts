import type { Language } from '../core/types.ts';
import type { Pen, Vocabulary } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import { fillForm, fillTitle } from './form.ts';
import { writeNotes } from './notes.ts';
import { fillPoint } from './point.ts';
import { closingRequest, notesRequest, remarkRequest } from './prompts.ts';
import type { Rate } from './rater.ts';
import { fillRemark, restate } from './remark.ts';
import type { Draft, Excerpt } from './writer.ts';

/** One thing that the local writer is asked after it has read an excerpt. */
type Part = { request: string; script(pen: Pen): Script<Partial<Draft>> };

/** With no adapter the writer cannot tell whether a remark holds an item. The spotter and the speech must then decide. */
const UNWEIGHED = 0.8;

/** A remark gets one reply. A passage gets the form, and a list of notes unless they are written point by point. */
export function partsOf(
  excerpt: Excerpt,
  language: Language,
  vocabulary: Pick<Vocabulary, 'encode'>,
  isAdapted: boolean,
  rate?: Rate,
): Part[] {
  const { sentences, only, remark } = excerpt;
  if (only && remark !== undefined) {
    const wording: Part = {
      request: remarkRequest(only, remark),
      *script(pen) {
        if (only === 'note') return { items: yield* fillPoint(pen, sentences, vocabulary) };
        if (isAdapted) return { items: yield* fillRemark(pen, only, excerpt, vocabulary, rate) };
        return { items: [{ ...(yield* restate(pen, only, remark, sentences, vocabulary)), confidence: UNWEIGHED }] };
      },
    };
    return [wording];
  }
  if (excerpt.isAside) {
    const title: Part = {
      request: closingRequest(language),
      *script(pen) {
        return { title: yield* fillTitle(pen) };
      },
    };
    return [title];
  }
  const form: Part = { request: closingRequest(language), script: (pen) => fillForm(pen, excerpt) };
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
