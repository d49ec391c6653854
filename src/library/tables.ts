import * as z from 'zod';
import { InputError } from '../core/errors.ts';
import type { Transcript } from '../core/types.ts';
import { plainWords } from '../transcript/words.ts';
import { type Contents, parseContents, serializeContents, speakersOf } from './contents.ts';
import { type Database, jsonColumn } from './database.ts';
import { itemPassages, type Passage, speechPassages } from './passages.ts';
import { type ActionFilter, jobSchema, type LibraryAction, type MeetingSummary } from './types.ts';

const NEWEST_FIRST = 'coalesce(date, substr(added, 1, 10)) DESC, added DESC, meetings.id';

const nameSchema = z.object({ id: z.string(), title: z.string().nullable(), date: z.string().nullable() });

const summarySchema = nameSchema.extend({
  added: z.string(),
  duration: z.number().nullable(),
  speakers: jsonColumn(z.array(z.string())),
  hasMinutes: z.int().transform(Boolean),
  openActions: z.int(),
  job: jsonColumn(jobSchema.nullable()),
});

const actionSchema = z.object({
  id: z.string(),
  text: z.string(),
  citations: z.array(z.int()),
  origin: z.enum(['model', 'quote', 'user']),
  owner: z.string().nullable(),
  due: z.string().nullable(),
  dueDate: z.string().nullable(),
  done: z.boolean(),
});

const SUMMARIES = `
  SELECT id, title, date, added, duration, speakers, has_minutes AS hasMinutes, jobs.json AS job,
    (SELECT count(*) FROM actions WHERE actions.meeting = id AND NOT done) AS openActions
  FROM meetings LEFT JOIN jobs ON jobs.meeting = id`;

export const readSummaries = (database: Database): MeetingSummary[] =>
  database.all(summarySchema, `${SUMMARIES} ORDER BY ${NEWEST_FIRST}`);

export const readSummary = (database: Database, id: string): MeetingSummary | undefined =>
  database.all(summarySchema, `${SUMMARIES} WHERE id = ?`, id)[0];

export const readQueue = (database: Database): MeetingSummary[] =>
  database.all(summarySchema, `${SUMMARIES} WHERE jobs.json ->> 'state' IN ('queued', 'running') ORDER BY position`);

export const noSuchMeeting = (id: string): InputError => new InputError(`The library has no meeting "${id}".`);

export function readContents(database: Database, id: string): Contents {
  const [row] = database.all(z.object({ json: z.string() }), 'SELECT json FROM contents WHERE meeting = ?', id);
  if (!row) throw noSuchMeeting(id);
  return parseContents(row.json);
}

export function readActions(database: Database, { owner, all = false }: ActionFilter): LibraryAction[] {
  const rows = database.all(
    nameSchema.extend({ time: z.number().nullable(), action: jsonColumn(actionSchema) }),
    `SELECT id, title, date, time, json AS action FROM actions JOIN meetings ON id = meeting
     WHERE ? OR NOT done ORDER BY ${NEWEST_FIRST}, position`,
    Number(all),
  );
  const actions = rows.map(({ action, time, ...meeting }) => ({ ...action, meeting, time }));
  return owner === undefined ? actions : actions.filter((action) => isOwner(action.owner, owner));
}

function isOwner(owner: string | null, wanted: string | null): boolean {
  if (owner === null || wanted === null || owner === wanted) return owner === wanted;
  const [words, wantedWords] = [plainWords(owner), plainWords(wanted)];
  return wantedWords.length > 0 && wantedWords.every((word) => words.includes(word));
}

/** Stores a meeting and all that is derived from it. `before` is what was stored until now. */
export function writeContents(database: Database, id: string, contents: Contents, before?: Contents): void {
  const { transcript, minutes } = contents;
  database.run(
    `INSERT INTO meetings VALUES (?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET speakers = excluded.speakers, has_minutes = excluded.has_minutes`,
    id,
    transcript.title,
    transcript.date,
    new Date().toISOString(),
    durationOf(transcript),
    JSON.stringify(speakersOf(transcript)),
    Number(minutes !== null),
  );
  database.run('REPLACE INTO contents VALUES (?, ?)', id, serializeContents(contents));

  database.run('DELETE FROM actions WHERE meeting = ?', id);
  database.runEach(
    'INSERT INTO actions VALUES (?, ?, ?, ?, ?)',
    (minutes?.actions ?? []).map((action, position) => {
      const time = transcript.utterances[action.citations[0] ?? -1]?.start ?? null;
      return [id, position, Number(action.done), time, JSON.stringify(action)];
    }),
  );

  const sameSpeech = transcript === before?.transcript;
  database.run(`DELETE FROM passages WHERE meeting = ? ${sameSpeech ? 'AND item IS NOT NULL' : ''}`, id);
  const passages: Passage[] = [
    ...(sameSpeech ? [] : speechPassages(transcript)),
    ...(minutes ? itemPassages(minutes) : []),
  ];
  // One statement for all, as FTS5 writes a segment of its index after each.
  database.run(
    `INSERT INTO passages (meeting, kind, item, places, text)
     SELECT ?, value ->> 'kind', value ->> 'item', value -> 'places', value ->> 'text' FROM json_each(?)`,
    id,
    JSON.stringify(passages),
  );
}

function durationOf({ utterances }: Transcript): number | null {
  const times = utterances.flatMap(({ start, end }) => [start, end]).filter((time) => time !== null);
  times.sort((a, b) => a - b);
  return times.length < 2 ? null : times.at(-1)! - times[0]!;
}
