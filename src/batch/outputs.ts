import { mkdir, readFile, realpath } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import lockfile from 'proper-lockfile';
import { digest } from '../core/digest.ts';
import { errorCode, InputError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import type { Minutes } from '../core/types.ts';
import { renderMinutes } from '../render/minutes.ts';
import type { MinutesFormat, RenderOptions } from '../render/options.ts';
import { bodyOf } from './job.ts';
import { type MeetingRecord, readRecord, recordPath } from './record.ts';

/** A lock left by a killed run is taken over after this long. */
const STALE_MILLISECONDS = 10_000;

/** Takes a meeting for this run, and gives the way to let go of it. Gives nothing if another run has it. */
export async function claim(stem: string): Promise<(() => Promise<void>) | undefined> {
  await mkdir(dirname(recordPath(stem)), { recursive: true });
  try {
    // A lost lock costs only time: two runs then write the same minutes, each atomically.
    const options = { realpath: false, stale: STALE_MILLISECONDS, update: 2000, onCompromised: (): void => {} };
    const release = await lockfile.lock(recordPath(stem), options);
    return () => release().catch(() => {});
  } catch (error) {
    if (errorCode(error) === 'ELOCKED') return undefined;
    throw error;
  }
}

/** The outputs of one meeting. `stamp` identifies the input and all the settings that they should come from. */
export class Outputs {
  record: MeetingRecord | undefined;
  /** The digest of each wanted file that exists. */
  private readonly present = new Map<MinutesFormat, string>();

  constructor(
    private readonly source: string,
    private readonly stem: string,
    private readonly formats: MinutesFormat[],
    private readonly stamp: string,
  ) {}

  /** Looks at what is on disk now. */
  async refresh(): Promise<this> {
    this.present.clear();
    for (const format of this.formats) {
      try {
        this.present.set(format, digest(await readFile(this.pathOf(format))));
      } catch (error) {
        if (errorCode(error) !== 'ENOENT') throw error;
      }
    }
    this.record = await readRecord(this.stem);
    return this;
  }

  /** The formats that are missing or out of date. A file that was edited is as new as what it was made from. */
  get due(): MinutesFormat[] {
    return this.formats.filter((format) => {
      const found = this.present.get(format);
      const written = this.record?.written[format] ?? {};
      return !found || (written[found] ?? Object.values(written).at(-1)) !== this.stamp;
    });
  }

  /** Refuses to write over anything but minuta's own minutes of this transcript. `force` gives up edits to those. */
  async checkReplaceable(force: boolean): Promise<void> {
    const owner = this.record && (await realpath(resolve(dirname(this.stem), this.record.source)).catch(() => ''));
    if (owner && owner !== (await realpath(this.source)) && this.due.length > 0)
      throw new InputError(`Its outputs would collide with those of ${owner}. Give another --out.`);
    for (const format of this.due) {
      const found = this.present.get(format);
      const written = this.record?.written[format];
      if (found && !written) throw new InputError(`${this.pathOf(format)} is in the way, and minuta did not write it.`);
      if (found && !written?.[found] && !force)
        throw new InputError(`${this.pathOf(format)} is out of date but was edited. Give --force to replace it.`);
    }
  }

  /** Writes the formats that are due, and gives their paths. `minutes` are as the models wrote them. */
  async write(key: string, minutes: Minutes, warnings: string[], options: RenderOptions): Promise<string[]> {
    const written = { ...this.record?.written };
    const files = new Map<string, string | Uint8Array>();
    for (const format of this.due) {
      const content = await renderMinutes(
        { ...minutes, warnings: [...warnings, ...minutes.warnings] },
        format,
        options,
      );
      files.set(this.pathOf(format), content);
      // The old file stays listed, so that a run killed before replacing it does not take it for an edited one.
      const old = this.present.get(format);
      written[format] = { ...(old && { [old]: 'replaced' }), [digest(content)]: this.stamp };
    }
    const source = relative(dirname(this.stem), this.source);
    const stored = this.record?.key === key ? this.record.stored : [];
    await this.remember({ source, key, body: bodyOf(minutes), written, stored });
    for (const [path, content] of files) await writeAtomically(path, content);
    return [...files.keys()];
  }

  isStoredIn(library: string): boolean {
    return this.record?.stored.includes(digest(library)) ?? false;
  }

  async markStoredIn(library: string): Promise<void> {
    if (this.record) await this.remember({ ...this.record, stored: [...this.record.stored, digest(library)] });
  }

  private async remember(record: MeetingRecord): Promise<void> {
    await writeAtomically(recordPath(this.stem), JSON.stringify(record));
    this.record = record;
  }

  /** The transcript's own extension is kept, so that `call.vtt` and `call.docx` do not collide. */
  private pathOf(format: MinutesFormat): string {
    return `${this.stem}.${format}`;
  }
}
