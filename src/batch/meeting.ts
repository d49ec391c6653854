// One file of an archive, from its bytes to its outputs.
import { join, resolve } from 'node:path';
import { digest, digestOfJson } from '../core/digest.ts';
import type { Task } from '../core/progress.ts';
import type { Library } from '../library/library.ts';
import type { MinutesSettings } from '../minutes/options.ts';
import type { MinutesFormat, RenderOptions } from '../render/options.ts';
import { type ReadOptions, readTranscript } from '../transcript/read.ts';
import { readBytes } from '../transcript/source.ts';
import { minutesFrom, type Runner } from './job.ts';
import { Outputs } from './outputs.ts';

export type Archive = {
  folder: string;
  out: string;
  formats: MinutesFormat[];
  /** Replace outputs that are out of date even if they were edited. */
  force: boolean;
  read: ReadOptions;
  settings: MinutesSettings;
  render: RenderOptions;
  /** The fingerprint of the models. */
  engine: string;
  library?: Library;
};

export async function needsWork(archive: Archive, name: string): Promise<boolean> {
  return !isDone(archive, (await inspect(archive, name)).outputs);
}

/**
 * Reads a meeting that this run has claimed, and gives the slow rest of the work, which yields the paths written.
 * Gives nothing if another run has done it meanwhile.
 */
export async function prepareMeeting(
  archive: Archive,
  name: string,
  runner: Runner,
): Promise<((task: Task) => Promise<string[]>) | undefined> {
  const { bytes, outputs } = await inspect(archive, name);
  if (isDone(archive, outputs)) return undefined;
  await outputs.checkReplaceable(archive.force);
  const { transcript, warnings } = await readTranscript({ bytes, name: join(archive.folder, name) }, archive.read);
  const key = digestOfJson([transcript, archive.settings, archive.engine]);
  // With the place in it, one run's collecting never takes a result from under another run.
  const id = digestOfJson([key, resolve(archive.out, name)]);
  const known = outputs.record?.key === key ? minutesFrom(outputs.record.body, transcript) : undefined;

  return async (task) => {
    const minutes = known ?? (await runner.run(id, { transcript, settings: archive.settings }, task));
    // Someone may have edited an output while the models ran.
    await (await outputs.refresh()).checkReplaceable(archive.force);
    const paths = await outputs.write(key, minutes, warnings, archive.render);
    await runner.forget(id, task);
    const { library } = archive;
    if (library && !outputs.isStoredIn(library.path)) {
      const { id: meeting } = library.add(transcript, warnings);
      library.saveMinutes(meeting, { ...minutes, warnings: [...warnings, ...minutes.warnings] });
      await outputs.markStoredIn(library.path);
    }
    return paths;
  };
}

async function inspect(archive: Archive, name: string): Promise<{ bytes: Uint8Array; outputs: Outputs }> {
  const { folder, out, formats, read, settings, engine, render } = archive;
  const source = join(folder, name);
  const bytes = await readBytes(source);
  const stamp = digestOfJson([digest(bytes), read, settings, engine, render]);
  return { bytes, outputs: await new Outputs(source, join(out, name), formats, stamp).refresh() };
}

function isDone({ library }: Archive, outputs: Outputs): boolean {
  return outputs.due.length === 0 && (!library || outputs.isStoredIn(library.path));
}
