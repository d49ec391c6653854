import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';
import { checked } from '../core/checked.ts';
import { InputError } from '../core/errors.ts';
import { minutesSchema, transcriptSchema } from '../core/schemas.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import { type Contents, meetingId } from './contents.ts';
import { Database } from './database.ts';
import { addItem, correctItem, deleteItem, renameIn, tickAction } from './edits.ts';
import { withRun } from './rerun.ts';
import { type Relevant, relevantMeetings, search } from './search.ts';
import {
  noSuchMeeting,
  readActions,
  readContents,
  readQueue,
  readSummaries,
  readSummary,
  writeContents,
} from './tables.ts';
import {
  type ActionFilter,
  type ItemChange,
  type JobChange,
  jobSchema,
  type LibraryAction,
  type MeetingSummary,
  type NewItem,
  type SearchHit,
  type SearchOptions,
  type StoredMeeting,
} from './types.ts';

/**
 * Meetings, their minutes and the user's edits, in one SQLite file that several processes may use at once.
 * A change is on disk when its method returns. An unknown meeting or item is an `InputError`.
 *
 * @example
 * const library = await Library.open();
 * const { id } = library.add(minutes.transcript);
 * library.saveMinutes(id, minutes);
 * const hits = library.search('pricing');
 * library.close();
 */
export class Library {
  private constructor(private readonly database: Database) {}

  /** Creates the file if need be. Default: `library.sqlite` in `MINUTA_HOME`, or else in the platform's data folder. */
  static async open(path: string = defaultPath()): Promise<Library> {
    const library = new Library(await Database.open(resolve(path)));
    try {
      library.scrub();
    } catch {
      // It stays due. A full disk must not keep the user from reading, or from removing more.
    }
    return library;
  }

  get path(): string {
    return this.database.path;
  }

  /** Speech that is here already changes nothing, and gives `added: false`. `warnings` are those from reading it. */
  add(transcript: Transcript, warnings: string[] = []): { id: string; added: boolean } {
    const contents: Contents = {
      transcript: checked(transcriptSchema, transcript),
      warnings: checked(z.array(z.string()), warnings),
      minutes: null,
      traces: [],
      lastNumber: 0,
    };
    if (transcript.utterances.length === 0) throw new InputError('The transcript holds no speech.');
    const id = meetingId(transcript);
    return this.database.write(() => {
      const added = !this.has(id);
      if (added) writeContents(this.database, id, contents);
      return { id, added };
    });
  }

  /** Stores the minutes of a run, keeps the user's edits of any earlier ones, and ends the meeting's job. */
  saveMinutes(id: string, minutes: Minutes): StoredMeeting {
    const run = checked(minutesSchema, minutes);
    return this.change(id, (contents) => {
      if (meetingId(run.transcript) !== id) throw new InputError(`These minutes are not those of meeting ${id}.`);
      this.setJob(id, null);
      return withRun(contents, run);
    });
  }

  /** Records the state of a run. Options that are left out stay as they were, and `null` forgets the job. */
  setJob(id: string, job: JobChange | null): void {
    this.database.write(() => {
      const earlier = this.summary(id).job;
      // A job that is queued anew goes to the back.
      if (!job || (job.state === 'queued' && earlier?.state !== 'queued' && earlier?.state !== 'running'))
        this.database.run('DELETE FROM jobs WHERE meeting = ?', id);
      if (!job) return;
      this.database.run(
        'INSERT INTO jobs (meeting, json) VALUES (?, ?) ON CONFLICT (meeting) DO UPDATE SET json = excluded.json',
        id,
        JSON.stringify(checked(jobSchema, { ...job, options: job.options ?? earlier?.options })),
      );
    });
  }

  /** The meetings whose job is queued or running, in the order queued. A job whose process died is still `running`. */
  unfinished(): MeetingSummary[] {
    return readQueue(this.database);
  }

  /** The newest first. A meeting without a date counts from the day it was added. */
  list(): MeetingSummary[] {
    return readSummaries(this.database);
  }

  has(id: string): boolean {
    return readSummary(this.database, id) !== undefined;
  }

  get(id: string): StoredMeeting {
    return this.database.read(() => {
      const { transcript, minutes } = readContents(this.database, id);
      return { ...this.summary(id), transcript, minutes };
    });
  }

  /** Finds all of the words close together, in any form, in speech, minutes and titles. Double quotes make a phrase. */
  search(query: string, options: SearchOptions = {}): SearchHit[] {
    if (options.meeting !== undefined) this.summary(options.meeting);
    return search(this.database, query, options);
  }

  /** The meetings that hold any of the words, the best first, each with the utterances that bear on them. */
  relevant(words: string[]): Relevant[] {
    return relevantMeetings(this.database, words);
  }

  /** Open actions, those of the newest meeting first. */
  actions(filter: ActionFilter = {}): LibraryAction[] {
    return readActions(this.database, filter);
  }

  /** Removes all of the meetings or none, and rewrites the file so that nothing of their text is left in it. */
  remove(...ids: string[]): void {
    this.database.write(() => {
      for (const id of ids) this.summary(id);
      this.database.runEach(
        'DELETE FROM meetings WHERE id = ?',
        ids.map((id) => [id]),
      );
      // FTS5 only marks words as deleted, until its segments are merged.
      this.database.exec("INSERT INTO words (words) VALUES ('optimize'); INSERT INTO scrubs_due DEFAULT VALUES");
    });
    this.scrub();
  }

  correctItem(id: string, item: string, change: ItemChange): StoredMeeting {
    return this.change(id, (contents) => correctItem(contents, item, change));
  }

  deleteItem(id: string, item: string): StoredMeeting {
    return this.change(id, (contents) => deleteItem(contents, item));
  }

  addItem(id: string, item: NewItem): StoredMeeting {
    return this.change(id, (contents) => addItem(contents, item));
  }

  tickAction(id: string, item: string, done = true): StoredMeeting {
    return this.change(id, (contents) => tickAction(contents, item, done));
  }

  /** Renames throughout the transcript and the minutes. Giving the name of another speaker merges the two for good. */
  renameSpeaker(id: string, from: string, to: string): StoredMeeting {
    return this.change(id, (contents) => renameIn(contents, from, to));
  }

  close(): void {
    this.database.close();
  }

  private summary(id: string): MeetingSummary {
    const summary = readSummary(this.database, id);
    if (!summary) throw noSuchMeeting(id);
    return summary;
  }

  private change(id: string, edit: (contents: Contents) => Contents): StoredMeeting {
    return this.database.write(() => {
      const before = readContents(this.database, id);
      writeContents(this.database, id, edit(before), before);
      return this.get(id);
    });
  }

  /** `secure_delete` zeroes what is deleted, but not the stale copies that SQLite leaves when it moves rows. */
  private scrub(): void {
    const due = this.database.all(z.object({ id: z.int() }), 'SELECT id FROM scrubs_due ORDER BY id').at(-1);
    if (!due) return;
    this.database.exec('VACUUM');
    this.database.run('DELETE FROM scrubs_due WHERE id <= ?', due.id);
  }
}

function defaultPath(): string {
  return join(process.env.MINUTA_HOME || envPaths('minuta', { suffix: '' }).data, 'library.sqlite');
}
