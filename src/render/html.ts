import { citationParts, type Line } from './citations.ts';
import { STYLE } from './html-style.ts';
import type { ActionEntry, Entry, Outline } from './outline.ts';
import { escapeHtml } from './plain.ts';

/** The page runs no script and fetches nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

export function renderHtml(outline: Outline): string {
  const { phrases, when, people } = outline;
  const topics = outline.topics.map((topic) => text('h3', topic.title) + (list(topic.notes) || empty(topic.empty)));
  const body = [
    '<header>',
    text('h1', outline.title),
    text('p', when),
    people.list && `<p>${text('b', people.heading + phrases.colon)} ${escapeHtml(people.list)}</p>`,
    '</header>',
    '<main>',
    section(phrases.summary, element('p', outline.summary.map(sentence).join('\n')), phrases.noSummary),
    section(phrases.decisions, list(outline.decisions), phrases.noDecisions),
    section(phrases.actions, actionTable(outline), phrases.noActions),
    section(phrases.problems, list(outline.problems), phrases.noProblems),
    section(phrases.notes, topics.join('\n'), phrases.noNotes),
    '</main>',
    element('footer', outline.remarks.map((remark) => text('p', remark)).join('\n')),
    appendix(outline),
  ];
  return `<!doctype html>
<html lang="${outline.language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${text('title', outline.title)}
<style>${STYLE}</style>
</head>
<body>
${body.filter(Boolean).join('\n')}
</body>
</html>
`;
}

/** Nothing, when there is nothing to put in it. */
function element(tag: string, html: string): string {
  return html && `<${tag}>${html}</${tag}>`;
}

function text(tag: string, content: string | null): string {
  return element(tag, escapeHtml(content ?? ''));
}

function empty(phrase: string): string {
  return `<p class="empty">${escapeHtml(phrase)}</p>`;
}

function section(heading: string, html: string, whenEmpty: string): string {
  return `${text('h2', heading)}\n${html || empty(whenEmpty)}`;
}

function list(entries: Entry[]): string {
  return element('ul', entries.map((entry) => element('li', sentence(entry))).join('\n'));
}

function sentence(entry: Entry): string {
  const source = citationParts(entry.citations)
    .map((part) =>
      typeof part === 'string' ? escapeHtml(part) : `<a href="#line-${part.number}">${escapeHtml(part.label)}</a>`,
    )
    .join('');
  return [escapeHtml(entry.text), text('mark', entry.mark), source && `<span class="source">(${source})</span>`]
    .filter(Boolean)
    .join(' ');
}

function actionTable({ actions, phrases }: Outline): string {
  if (actions.length === 0) return '';
  const head = [phrases.action, phrases.owner, phrases.due].map((heading) => text('th', heading)).join('');
  const row = (action: ActionEntry): string => {
    const cells = [
      (action.done ? `${text('b', phrases.done + phrases.colon)} ` : '') + sentence(action),
      action.owner ? text('b', action.owner) : `<span class="empty">${escapeHtml(phrases.noOwner)}</span>`,
      escapeHtml(action.deadline ?? '–'),
    ];
    return element('tr', cells.map((cell) => `<td>${cell}</td>`).join(''));
  };
  return `<table>\n<thead><tr>${head}</tr></thead>\n<tbody>\n${actions.map(row).join('\n')}\n</tbody>\n</table>`;
}

function appendix({ speech, phrases }: Outline): string {
  if (speech.lines.length === 0) return '';
  // Nothing has this id, so following the link clears the target without scrolling.
  const close = `<a class="close" href="#closed">${escapeHtml(phrases.close)}</a>`;
  return `<aside>\n<h2>${escapeHtml(speech.heading)} ${close}</h2>\n${speech.lines.map(spoken).join('\n')}\n</aside>`;
}

function spoken(line: Line): string {
  const at = escapeHtml(line.at);
  const time = line.url ? `<a href="${escapeHtml(line.url)}" target="_blank" rel="noreferrer">▶ ${at}</a>` : at;
  return `<p id="line-${line.number}"><span>${text('b', line.speaker)} ${time}</span> ${escapeHtml(line.text)}</p>`;
}
