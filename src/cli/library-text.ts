import type { Item } from '../core/types.ts';
import type { LibraryAnswer, LibraryCitation, LibrarySentence } from '../library/ask.ts';
import type { LibraryAction, MeetingName, MeetingSummary, SearchHit } from '../library/types.ts';
import { PHRASES, quoted } from '../render/phrases.ts';
import { plainLine } from '../render/plain.ts';
import { shortClock } from '../render/time.ts';

export function nameText({ id, title, date }: MeetingName): string {
  return `${plainLine(title ?? '') || 'Untitled'}, ${date ?? 'no date'} (${id})`;
}

export function meetingsText(meetings: MeetingSummary[]): string {
  const line = ({ id, date, title, speakers, ...meeting }: MeetingSummary): string => {
    const name = title ?? (speakers.slice(0, 3).join('; ') || 'Untitled');
    return `${id}  ${(date ?? 'no date').padEnd(10)}  ${plainLine(name)} (${stateText(meeting)})\n`;
  };
  return meetings.map(line).join('');
}

function stateText({
  job,
  hasMinutes,
  openActions,
}: Pick<MeetingSummary, 'job' | 'hasMinutes' | 'openActions'>): string {
  if (job) return job.message ? `${job.state}: ${plainLine(job.message)}` : job.state;
  return hasMinutes ? `${openActions} open action${openActions === 1 ? '' : 's'}` : 'no minutes yet';
}

export function hitsText(hits: SearchHit[]): string {
  return grouped(
    hits,
    ({ meeting }) => nameText(meeting),
    ({ kind, snippet, ...hit }) => {
      const label = kind === 'speech' ? hit.speaker && `${hit.speaker}:` : `[${kind}]`;
      return [[placeText(hit), label, snippet.text].filter(Boolean).join(' ')];
    },
  );
}

export function actionsText(actions: LibraryAction[]): string {
  const byOwner = actions.toSorted(
    (a, b) => Number(a.owner === null) - Number(b.owner === null) || (a.owner ?? '').localeCompare(b.owner ?? ''),
  );
  return grouped(
    byOwner,
    ({ owner }) => owner ?? 'No owner',
    (action) => {
      const deadline = [...new Set([action.due, action.dueDate])].filter(Boolean).join(', ');
      const place = placeText({ time: action.time, utterance: action.citations[0] ?? null });
      return [
        `[${action.done ? 'x' : ' '}] ${sentenceText(action)}${deadline && ` Due: ${deadline}`}`,
        `${nameText(action.meeting)}${place && `, ${place}`}`,
      ];
    },
  );
}

export function answerText({ sentences, read }: LibraryAnswer): string {
  if (read.length === 0) return 'No meeting in the library has the words of this question.\n';
  if (sentences.length === 0)
    return `No answer was found in these meetings:\n${read.map((meeting) => `  ${nameText(meeting)}\n`).join('')}`;
  const heading = ({ meeting, latest }: LibrarySentence): string => nameText(meeting) + (latest ? ', the latest' : '');
  const source = (citation: LibraryCitation): string =>
    `${placeText(citation)} ${citation.speaker ? `${citation.speaker}: ` : ''}${citation.text}`;
  return grouped(sentences, heading, (sentence) => [
    sentenceText(sentence),
    ...sentence.citations.toSorted((a, b) => a.utterance - b.utterance).map(source),
  ]);
}

function sentenceText({ text, origin }: Pick<Item, 'text' | 'origin'>): string {
  if (origin === 'model') return text;
  return `${origin === 'quote' ? quoted(text, PHRASES.en) : text} [${PHRASES.en[origin]}]`;
}

function placeText({ time, utterance }: Pick<SearchHit, 'time' | 'utterance'>): string {
  if (time !== null) return shortClock(time);
  return utterance === null ? '' : `line ${utterance + 1}`;
}

/** Rows under their headings, in order of first appearance. A row's further lines are indented below its first. */
function grouped<Row>(rows: Row[], headingOf: (row: Row) => string, linesOf: (row: Row) => string[]): string {
  const groups = new Map<string, string>();
  for (const row of rows) {
    const heading = plainLine(headingOf(row));
    const lines = linesOf(row).map((line, at) => `${at === 0 ? '  ' : '      '}${plainLine(line)}\n`);
    groups.set(heading, (groups.get(heading) ?? `${heading}\n`) + lines.join(''));
  }
  return [...groups.values()].join('\n');
}
