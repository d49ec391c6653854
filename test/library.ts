import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Library } from '../src/library/library.ts';

export async function openLibrary(folder, name = `${randomUUID()}.sqlite`) {
  const library = await Library.open(join(folder, name));
  onTestFinished(() => library.close());
  return library;
}

/** Lines are `Name: words`, ten seconds apart. */
export function transcriptOf(lines, more = {}) {
  const utterances = lines.map((line, at) => {
    const [, speaker = null, text] = /^(?:([^:]+): )?(.*)$/s.exec(line);
    return { speaker, start: at * 10, end: at * 10 + 9, text };
  });
  return { title: null, date: null, utterances, ...more };
}

export const item = (id, text, citations) => ({ id, text, citations, origin: 'model' });

export const action = (id, text, citations, owner = null) => ({
  ...item(id, text, citations),
  owner,
  due: null,
  dueDate: null,
  done: false,
});

export function minutesOf(transcript, sections = {}) {
  const empty = { summary: [], decisions: [], actions: [], problems: [], topics: [] };
  return { version: 1, transcript, warnings: [], dropped: 0, ...empty, ...sections };
}

/** Adds a meeting with its minutes, and returns its id. */
export function store(library, transcript, sections) {
  const { id } = library.add(transcript);
  library.saveMinutes(id, minutesOf(transcript, sections));
  return id;
}
