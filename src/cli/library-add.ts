import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import type { Library } from '../library/library.ts';
import { type EngineOptions, type MinutesOptions, minutesSettings } from '../minutes/options.ts';
import { parseMinutes } from '../render/saved.ts';
import { type ReadOptions, readTranscript, type Source } from '../transcript/read.ts';
import { readBytes, textOf } from '../transcript/source.ts';
import { Minuta } from '../worker/minuta.ts';
import { print } from './deliver.ts';
import { withLibrary } from './library-actions.ts';
import { nameText } from './library-text.ts';
import { notify } from './notify.ts';
import { showProgress } from './progress.ts';
import { sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';

export type AddFlags = TranscriptFlags &
  MinutesOptions &
  EngineOptions & { parts?: boolean; minutes: boolean; rerun?: boolean };

type Incoming = { transcript: Transcript; warnings: string[]; saved?: Minutes };

export async function addMeetings(files: string[], flags: AddFlags): Promise<void> {
  const settings = minutesSettings(flags);
  const minuta = new Minuta(flags);
  const { sources, options } = await sourcesFromFlags(files, flags);
  await withLibrary(async (library) => {
    // Every file is read before any is stored, and every one is stored before the slow work begins.
    const meetings: Incoming[] = [];
    if (flags.parts) meetings.push(await readTranscript(sources, options));
    else for (const source of sources) meetings.push(await readOne(library, source, options));
    const stored = meetings.map((meeting) => ({ ...meeting, ...library.add(meeting.transcript, meeting.warnings) }));

    const refusals: string[] = [];
    for (const { id, added, warnings, saved } of stored) {
      notify(...warnings);
      const meeting = library.get(id);
      const writes = flags.minutes && (flags.rerun || !meeting.hasMinutes);
      const { onProgress, stop } = showProgress();
      try {
        if (writes) {
          const minutes = saved ?? (await minuta.summarize(meeting.transcript, { ...settings, onProgress }));
          library.saveMinutes(id, minutes);
          stop();
          notify(...minutes.warnings);
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refusals.push(`${nameText(meeting)} is in the library, but its minutes were not written. ${error.message}`);
        continue;
      } finally {
        stop();
      }
      const outcome = added ? 'Added' : writes ? 'Saved the minutes of' : 'Unchanged, as it is here already:';
      await print(`${outcome} ${nameText(meeting)}\n`);
    }
    if (refusals.length > 0) throw new InputError(refusals.join('\n'));
  }).finally(() => minuta.close());
}

async function readOne(library: Library, source: Source, options: ReadOptions): Promise<Incoming> {
  if (typeof source === 'string' && !existsSync(source) && library.has(source)) {
    refuseReadingOptions(options, `Meeting ${source} has been read already`);
    return { transcript: library.get(source).transcript, warnings: [] };
  }
  // A pipe can be read only once.
  const file = typeof source === 'string' ? { bytes: await bytesOf(source), name: source } : source;
  // What is not text is left for the transcript reader to explain.
  const text = 'bytes' in file ? await textOf(file.bytes).catch(() => '') : '';
  if (!isSavedMinutes(text)) return readTranscript(file, options);

  const name = ('name' in file && file.name) || 'The file';
  refuseReadingOptions(options, `${name} holds saved minutes`);
  const saved = parseMinutes(text, name);
  return { transcript: saved.transcript, warnings: [], saved };
}

const isSavedMinutes = (text: string): boolean =>
  /^\s*[{/]/.test(text) && ['"decisions"', '"dropped"', '"utterances"'].every((key) => text.includes(key));

/** Passing over `--exclude` would store what the user meant to leave out. */
function refuseReadingOptions(options: ReadOptions, reason: string): void {
  const given = Object.values(options).some((value) => value !== undefined && Object.keys(value).length > 0);
  if (given) throw new InputError(`${reason}, so the options for reading a transcript do not apply to it.`);
}

function bytesOf(path: string): Promise<Uint8Array> {
  return readBytes(path).catch((error: Error) => Promise.reject(new InputError(`${path}: ${error.message}`)));
}
