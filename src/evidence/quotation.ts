import { countShared } from '../transcript/terms.ts';
import { focus } from './focus.ts';
import { claimOf, type Meeting } from './meeting.ts';

export const QUOTATION_WORDS = 35;

/** The one or two cited sentences that bear most on an item, word for word, in at most 35 words. */
export function quotation(meeting: Meeting, text: string, citations: readonly number[]): string {
  const sentences = focus(meeting, text, citations);
  const [best, ...others] = sentences.toSorted((a, b) => b.relevance - a.relevance);
  if (!best) return '';
  const words = best.text.trim().split(/\s+/);
  if (words.length > QUOTATION_WORDS) return densestStretch(meeting, text, words);
  // A second speaker's words would read as the first one's.
  const second = others.find(
    ({ relevance, speaker, text: said }) =>
      relevance > 0 && speaker === best.speaker && words.length + said.split(/\s+/).length <= QUOTATION_WORDS,
  );
  if (!second) return words.join(' ');
  const [first, last] = [sentences.indexOf(best), sentences.indexOf(second)].sort((a, b) => a - b) as [number, number];
  const adjacent = last === first + 1 && sentences[last]!.line - sentences[first]!.line <= 1;
  return [sentences[first]!.text.trim(), sentences[last]!.text.trim()].join(adjacent ? ' ' : ' … ');
}

function densestStretch(meeting: Meeting, text: string, words: string[]): string {
  const { terms } = claimOf(meeting, text);
  const hits = words.map((word) => countShared(claimOf(meeting, word).terms, terms));
  let best = { start: 0, count: -1 };
  for (let start = 0; start + QUOTATION_WORDS <= words.length; start++) {
    const count = hits.slice(start, start + QUOTATION_WORDS).reduce((a, b) => a + b);
    if (count > best.count) best = { start, count };
  }
  const end = best.start + QUOTATION_WORDS;
  return `${best.start > 0 ? '…' : ''}${words.slice(best.start, end).join(' ')}${end < words.length ? '…' : ''}`;
}
