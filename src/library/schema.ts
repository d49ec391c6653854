/** Marks the file as minuta's: "minu" in ASCII. */
export const APPLICATION_ID = 0x6d696e75;

/** Step n takes a file from version n to n + 1. A released step never changes; add another. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE meetings (
    id TEXT PRIMARY KEY,
    title TEXT,
    date TEXT,
    added TEXT NOT NULL,
    duration REAL,
    speakers TEXT NOT NULL,
    has_minutes INTEGER NOT NULL
  ) STRICT;

  -- The long JSON lies apart, so that a listing reads none of it.
  CREATE TABLE contents (
    meeting TEXT PRIMARY KEY REFERENCES meetings ON DELETE CASCADE,
    json TEXT NOT NULL
  ) STRICT;

  CREATE TABLE jobs (
    position INTEGER PRIMARY KEY,
    meeting TEXT NOT NULL UNIQUE REFERENCES meetings ON DELETE CASCADE,
    json TEXT NOT NULL
  ) STRICT;

  -- Holds a row from a removal until the file has been rewritten.
  CREATE TABLE scrubs_due (id INTEGER PRIMARY KEY) STRICT;

  -- The tables below are derived from contents.
  CREATE TABLE actions (
    meeting TEXT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    position INTEGER NOT NULL,
    done INTEGER NOT NULL,
    time REAL,
    json TEXT NOT NULL,
    PRIMARY KEY (meeting, position)
  ) STRICT;

  CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    meeting TEXT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    kind TEXT NOT NULL,
    item TEXT,
    places TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX passages_of_meeting ON passages (meeting, kind);

  CREATE VIRTUAL TABLE words USING fts5 (
    text, content = passages, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
  );
  CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
    INSERT INTO words (rowid, text) VALUES (new.id, new.text);
  END;
  CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    INSERT INTO words (words, rowid, text) VALUES ('delete', old.id, old.text);
  END;
  `,
];
