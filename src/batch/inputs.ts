import { readdir, realpath, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isOutput } from './record.ts';

/** Paths are relative to the folder. */
export type Listing = {
  /** Each transcript with its size and time, or with nothing if it could not be looked at. */
  files: Map<string, string | undefined>;
  /** Files with another extension. */
  others: string[];
};

/** Hidden files, and the owner's file that Word keeps beside an open document. */
const HIDDEN = /^(?:\.|~\$)/;

export async function listTranscripts(folder: string, extensions: string[], signal: AbortSignal): Promise<Listing> {
  const listing: Listing = { files: new Map(), others: [] };
  const visited = new Set<string>();

  async function visit(name: string): Promise<void> {
    signal.throwIfAborted();
    const path = join(folder, name);
    try {
      const found = await stat(path);
      if (found.isDirectory()) {
        // A link may lead back up.
        const real = await realpath(path);
        if (visited.has(real)) return;
        visited.add(real);
        for (const entry of (await readdir(path)).sort()) if (!HIDDEN.test(entry)) await visit(join(name, entry));
      } else if (await isOutput(path)) return;
      else if (found.isFile() && extensions.includes(extname(name).slice(1).toLowerCase()))
        listing.files.set(name, `${found.size} ${found.mtimeMs}`);
      else listing.others.push(name);
    } catch {
      signal.throwIfAborted();
      // Reading it will fail too, and be reported like any other bad file.
      listing.files.set(name, undefined);
    }
  }

  await visit('');
  return listing;
}

/**
 * Gives, for ever, the files that are new or changed and have stayed the same for `seconds`.
 * It looks rather than listens, because network shares send no events.
 */
export async function* settledFiles(
  list: () => Promise<Listing>,
  seconds: number,
  signal: AbortSignal,
): AsyncGenerator<string[]> {
  const given = new Map<string, string | undefined>();
  for (;;) {
    const before = (await list()).files;
    await sleep(seconds * 1000, undefined, { signal });
    const { files } = await list();
    for (const name of given.keys()) if (!files.has(name)) given.delete(name);
    const settled = [...files].filter(([name, state]) => holds(before, name, state) && !holds(given, name, state));
    for (const [name, state] of settled) given.set(name, state);
    yield settled.map(([name]) => name);
  }
}

const holds = (files: Listing['files'], name: string, state: string | undefined): boolean =>
  files.has(name) && files.get(name) === state;
