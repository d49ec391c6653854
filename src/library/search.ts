import * as z from 'zod';
import { checked } from '../core/checked.ts';
import { InputError } from '../core/errors.ts';
import { tidy } from '../transcript/words.ts';
import { type Database, jsonColumn } from './database.ts';
import { placesSchema } from './passages.ts';
import { type MeetingName, SECTIONS, type SearchHit, type SearchOptions, type Snippet } from './types.ts';

const LONGEST_QUERY = 1000;
const SNIPPET_LETTERS = 240;
const LEAD_IN_LETTERS = 60;

// Indexed text is tidy, so it holds no control code.
const [OPEN, CLOSE] = ['\x01', '\x02'];

const optionsSchema = z.object({ limit: z.int().min(1).max(1000).default(20), meeting: z.string().optional() });

const rowSchema = z.object({
  id: z.string(),
  title: z.string().nullable(),
  date: z.string().nullable(),
  kind: z.enum(['speech', 'title', ...SECTIONS]),
  item: z.string().nullable(),
  places: jsonColumn(placesSchema),
  marked: z.string(),
});

/** A passage that matched. `score` is its BM25, and higher is better. */
type Match = z.infer<typeof rowSchema> & { score: number };

/** The words of a query, with those between double quotes kept together. */
function phrasesOf(query: string): string[] {
  if (query.length > LONGEST_QUERY) throw new InputError('A search can have at most 1,000 characters.');
  const phrases = tidy(query).match(/["“„«][^"“”»]*["“”»]|[^\s"“”]+/g) ?? [];
  return [...new Set(phrases.filter((phrase) => /[\p{L}\p{N}]/u.test(phrase)))];
}

/** The passages with all of the phrases, or with any, the best first. */
function findPassages(database: Database, phrases: string[], operator: 'AND' | 'OR', options: SearchOptions): Match[] {
  const { limit, meeting } = checked(optionsSchema, options);
  if (phrases.length === 0) return [];
  // Between double quotes nothing is syntax, except another double quote.
  const expression = phrases.map((phrase) => `"${phrase.replaceAll('"', ' ')}"`).join(` ${operator} `);
  const within = meeting === undefined ? '' : 'AND +rowid IN (SELECT id FROM passages WHERE meeting = ?)';
  return database.read(() => {
    // Ranking comes first and alone, so that only the winners' text is read.
    const best = database.all(
      z.object({ rowid: z.int(), score: z.number() }),
      `SELECT rowid, -bm25(words) AS score FROM words WHERE words MATCH ? ${within}
       ORDER BY score DESC, rowid DESC LIMIT ${limit}`,
      ...[expression, meeting].filter((value) => value !== undefined),
    );
    return best.flatMap(({ rowid, score }) =>
      database
        .all(
          rowSchema,
          `SELECT meetings.id, title, date, kind, item, places, highlight(words, 0, ?, ?) AS marked
           FROM words JOIN passages ON passages.id = words.rowid JOIN meetings ON meetings.id = passages.meeting
           WHERE words MATCH ? AND words.rowid = CAST(? AS INTEGER)`,
          OPEN,
          CLOSE,
          expression,
          rowid,
        )
        .map((row) => ({ ...row, score })),
    );
  });
}

export function search(database: Database, query: string, options: SearchOptions): SearchHit[] {
  const settings = checked(optionsSchema, options);
  return findPassages(database, phrasesOf(query), 'AND', settings).flatMap(hitsOf).slice(0, settings.limit);
}

/** `stretches` are runs of utterances, from the first to the last, the best run first. */
export type Relevant = { meeting: MeetingName; score: number; stretches: [number, number][] };

const PASSAGES_WEIGHED = 200;

export function relevantMeetings(database: Database, words: string[]): Relevant[] {
  const found = new Map<string, Relevant & { count: number }>();
  for (const { id, title, date, places, score } of findPassages(database, words, 'OR', { limit: PASSAGES_WEIGHED })) {
    const relevant = found.get(id) ?? { meeting: { id, title, date }, score: 0, stretches: [], count: 0 };
    found.set(id, relevant);
    // Each further passage counts half as much, so that a long meeting does not win by length.
    relevant.score += score / 2 ** relevant.count++;
    const utterances = places.flatMap(([utterance]) => utterance ?? []);
    if (utterances.length > 0) relevant.stretches.push([utterances[0]!, utterances.at(-1)!]);
  }
  return [...found.values()].sort((a, b) => b.score - a.score);
}

/** The lines of a passage that hold the most of the query. */
function hitsOf({ id, title, date, kind, item, places, marked }: Match): SearchHit[] {
  const lines = markedLines(marked);
  // The first letters stand for a word, so that "price" and "pricing" count once.
  const counts = lines.map(
    ({ text, ranges }) =>
      new Set(
        ranges.flatMap(
          (range) =>
            text
              .slice(...range)
              .toLowerCase()
              .match(/(?<!\S)\S{1,4}/g) ?? [],
        ),
      ).size,
  );
  const most = Math.max(1, ...counts);
  return places.flatMap(([utterance, time, speaker], at) =>
    counts[at] === most
      ? [{ meeting: { id, title, date }, kind, item, utterance, time, speaker, snippet: shortened(lines[at]!) }]
      : [],
  );
}

function markedLines(marked: string): Snippet[] {
  // A phrase may run on from one utterance into the next.
  let inside = false;
  return marked.split('\n').map((line) => {
    const snippet: Snippet = { text: '', ranges: [] };
    for (const part of line.split(new RegExp(`([${OPEN}${CLOSE}])`))) {
      if (part === OPEN || part === CLOSE) inside = part === OPEN;
      else {
        if (inside && part) snippet.ranges.push([snippet.text.length, snippet.text.length + part.length]);
        snippet.text += part;
      }
    }
    return snippet;
  });
}

/** Cuts a long line, between words, to the part around its first match. */
function shortened({ text, ranges }: Snippet): Snippet {
  if (text.length <= SNIPPET_LETTERS) return { text, ranges };
  const [first, firstEnd] = ranges[0]!;
  const start = text.lastIndexOf(' ', first - LEAD_IN_LETTERS) + 1;
  const end = `${text} `.indexOf(' ', Math.min(text.length, Math.max(start + SNIPPET_LETTERS, firstEnd)));
  const lead = start > 0 ? '…' : '';
  const shift = lead.length - start;
  return {
    text: lead + text.slice(start, end) + (end < text.length ? '…' : ''),
    ranges: ranges.filter(([from]) => from < end).map(([from, to]) => [from + shift, Math.min(to, end) + shift]),
  };
}
