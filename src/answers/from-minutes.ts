import type { Action, Item, Minutes } from '../core/types.ts';
import type { Meeting } from '../evidence/index.ts';
import { countShared, fold, plainSpeech, termsOf, wordsOf } from '../transcript/terms.ts';
import type { Section } from './scope.ts';

/** The items of these sections that concern `about`: a speaker's, if it names one, and on its subject, if it has one. Actions that are done are left out. */
export function itemsAbout(meeting: Meeting, minutes: Minutes, sections: readonly Section[], about: string): Item[] {
  const { language, lines } = meeting;
  const terms = (text: string): string[] => termsOf(plainSpeech(text, language), language);
  const items = sections
    .flatMap((section): (Item | Action)[] => minutes[section])
    .filter((item) => !('done' in item && item.done));
  const asked = new Set(wordsOf(about));
  const owners = items.map((item) => ('owner' in item ? item.owner : null));
  const people = [...new Set([...lines.map(({ speaker }) => speaker), ...owners])]
    .filter((label) => label !== null)
    .map((label) => ({ label, shared: countShared(wordsOf(fold(label)), asked) }));
  // "Speaker 2" shares a word with every speaker, and two with one.
  const most = Math.max(1, ...people.map(({ shared }) => shared));
  const named = people.filter(({ shared }) => shared === most).map(({ label }) => label);
  const subject = new Set(terms(about));
  for (const term of terms(named.join(' '))) subject.delete(term);

  const isTheirs = (item: Item | Action): boolean =>
    named.length === 0 ||
    ('owner' in item ? [item.owner] : item.citations.map((at) => lines[at]!.speaker)).some(
      (label) => label !== null && named.includes(label),
    );
  const isOnSubject = ({ text, citations }: Item): boolean =>
    subject.size === 0 ||
    countShared(subject, new Set([...terms(text), ...(lines[citations[0] ?? -1]?.terms ?? [])])) >= subject.size / 2;
  return items.filter((item) => isTheirs(item) && isOnSubject(item)).map(asSentence);
}

function asSentence(item: Item | Action): Item {
  const { id, text, citations, origin } = item;
  // A quotation holds nothing but what was said.
  if (!('owner' in item) || origin === 'quote') return item;
  return {
    id,
    citations,
    origin,
    text: `${item.owner ? `${item.owner}: ` : ''}${text}${item.due ? ` (${item.due})` : ''}`,
  };
}
