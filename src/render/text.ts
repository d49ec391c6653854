import { citationParts, type Line } from './citations.ts';
import { escapeMarkdown, escapeMarkdownStart } from './markdown-escape.ts';
import type { ActionEntry, Entry, Outline } from './outline.ts';

/** All that Markdown and plain text do differently. Each function takes a plain line, except `aside`. */
type Markup = {
  heading: (text: string, level: number) => string;
  opening: (text: string) => string;
  inline: (text: string) => string;
  strong: (text: string) => string;
  aside: (markup: string) => string;
  link: (text: string, url: string) => string;
};

const MARKDOWN: Markup = {
  heading: (text, level) => `${'#'.repeat(level)} ${escapeMarkdownStart(text)}`,
  opening: escapeMarkdownStart,
  inline: escapeMarkdown,
  strong: (text) => `**${escapeMarkdown(text)}**`,
  aside: (markup) => `*${markup}*`,
  link: (text, url) => `[${text}](${url})`,
};

const unchanged = (text: string): string => text;

const PLAIN: Markup = {
  heading: (text, level) => (level > 2 ? text : `${text}\n${(level === 1 ? '=' : '-').repeat(text.length)}`),
  opening: unchanged,
  inline: unchanged,
  strong: unchanged,
  aside: unchanged,
  link: (text, url) => `${text} <${url}>`,
};

export function renderText(outline: Outline, format: 'md' | 'txt'): string {
  const { phrases, when, people, speech } = outline;
  const { heading, opening, inline, strong, aside, link } = format === 'md' ? MARKDOWN : PLAIN;

  const linked = (text: string, { url }: Line): string => (url ? link(text, url) : inline(text));
  const label = (text: string): string => strong(text + phrases.colon);
  const words = (...parts: (string | false | null)[]): string => parts.filter(Boolean).join(' ');

  function tail({ mark, citations }: Entry): string {
    const cited = citationParts(citations).map((part) =>
      typeof part === 'string' ? inline(part) : linked(part.label, part),
    );
    return words(mark && strong(`[${mark}]`), cited.length > 0 && aside(`(${cited.join('')})`));
  }

  const sentence = (entry: Entry): string => words(opening(entry.text), tail(entry));
  const bullet = (entry: Entry): string => `- ${sentence(entry)}`;

  function task(action: ActionEntry): string {
    const { owner, text, deadline, done } = action;
    const due = deadline && `${label(phrases.due)} ${inline(deadline)}`;
    return words(done ? '- [x]' : '- [ ]', label(owner ?? phrases.noOwner), inline(text), due, tail(action));
  }

  function spoken(line: Line): string {
    return words('-', linked(line.at, line), line.speaker ? label(line.speaker) : '·', inline(line.text));
  }

  const section = (title: string, lines: string[], empty: string): string[] => [
    heading(title, 2),
    lines.join('\n') || empty,
  ];
  const topics = outline.topics.flatMap(({ title, notes, empty }) => [
    title && heading(title, 3),
    notes.map(bullet).join('\n') || empty,
  ]);

  const blocks = [
    heading(outline.title, 1),
    when && strong(when),
    people.list && `${label(people.heading)} ${inline(people.list)}`,
    ...section(phrases.summary, outline.summary.map(sentence), phrases.noSummary),
    ...section(phrases.decisions, outline.decisions.map(bullet), phrases.noDecisions),
    ...section(phrases.actions, outline.actions.map(task), phrases.noActions),
    ...section(phrases.problems, outline.problems.map(bullet), phrases.noProblems),
    heading(phrases.notes, 2),
    ...(topics.length > 0 ? topics : [phrases.noNotes]),
    outline.remarks.map((remark) => aside(inline(remark))).join('\n'),
    ...(speech.whole ? section(speech.heading, speech.lines.map(spoken), '') : []),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
