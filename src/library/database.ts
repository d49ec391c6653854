import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import * as z from 'zod';
import { InputError, MinutaError, messageOf } from '../core/errors.ts';
import { APPLICATION_ID, MIGRATIONS } from './schema.ts';

type Value = string | number | null;

/** Long enough for another process to rewrite a large library after a removal. */
const LOCK_WAIT_MS = 60_000;
const SQLITE_BUSY = 5;
const SQLITE_NOTADB = 26;

/** A column that holds JSON of the given shape. */
export const jsonColumn = <Shape>(shape: z.ZodType<Shape>): z.ZodType<Shape> =>
  z.preprocess((text) => (typeof text === 'string' ? JSON.parse(text) : text), shape);

/** The SQLite file: opening, migrating, transactions and checked rows. */
export class Database {
  private constructor(
    private readonly connection: DatabaseSyncInstance,
    readonly path: string,
  ) {}

  static async open(path: string, migrations: readonly string[] = MIGRATIONS): Promise<Database> {
    await createPrivately(path);
    const { DatabaseSync } = await import('@photostructure/sqlite');
    const database = new Database(
      explained(path, () => new DatabaseSync(path, { timeout: LOCK_WAIT_MS })),
      path,
    );
    try {
      // The rollback journal is kept, as a write-ahead log would hold removed text in a second file.
      database.exec('PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA');
      database.migrate(migrations);
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  }

  exec(sql: string): void {
    this.use(() => this.connection.exec(sql));
  }

  run(sql: string, ...values: Value[]): void {
    this.runEach(sql, [values]);
  }

  runEach(sql: string, rows: Value[][]): void {
    this.use(() => {
      const statement = this.connection.prepare(sql);
      for (const values of rows) statement.run(...values);
    });
  }

  all<Row>(row: z.ZodType<Row>, sql: string, ...values: Value[]): Row[] {
    return this.use(() => this.connection.prepare(sql).all(...values)).map((each) => row.parse(each));
  }

  /** Sees one state of the file, whatever other processes write meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.transaction('BEGIN', work);
  }

  /** All of the work is on disk when this returns, or none of it. */
  write<Result>(work: () => Result): Result {
    return this.transaction('BEGIN IMMEDIATE', work);
  }

  close(): void {
    if (this.connection.isOpen) this.connection.close();
  }

  private use<Result>(work: () => Result): Result {
    if (!this.connection.isOpen) throw new MinutaError('This library has been closed.');
    return explained(this.path, work);
  }

  private transaction<Result>(begin: string, work: () => Result): Result {
    if (this.use(() => this.connection.isTransaction)) return work();
    this.exec(begin);
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } finally {
      if (this.connection.isTransaction) this.exec('ROLLBACK');
    }
  }

  private migrate(migrations: readonly string[]): void {
    if (this.version(migrations.length) === migrations.length) return;
    this.write(() => {
      // Read again under the lock: another process may have got there first.
      for (const step of migrations.slice(this.version(migrations.length))) this.exec(step);
      this.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
    });
  }

  private version(newest: number): number {
    const { version, application, tables } = this.all(
      z.object({ version: z.int(), application: z.int(), tables: z.int() }),
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    )[0]!;
    if (application !== APPLICATION_ID && (application || version || tables)) throw notALibrary(this.path);
    if (version > newest) {
      throw new InputError(
        `${this.path} was written by a newer minuta (library version ${version}; this one reads up to ${newest}). Update minuta.`,
      );
    }
    return version;
  }
}

/** SQLite would create the file readable by all. Its journal takes the file's mode. */
async function createPrivately(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, '', { flag: 'wx', mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
    });
  } catch (error) {
    throw new InputError(`The library ${path} cannot be created: ${messageOf(error)}.`);
  }
}

const notALibrary = (path: string): InputError => new InputError(`${path} is not a library of meetings.`);

function explained<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const code = 'sqliteCode' in error ? error.sqliteCode : undefined;
    if (code === SQLITE_NOTADB) throw notALibrary(path);
    const reason = code === SQLITE_BUSY ? 'another program has kept it locked for a minute' : error.message;
    throw new MinutaError(`The library ${path} cannot be used: ${reason}.`, { cause: error });
  }
}
