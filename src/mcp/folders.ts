import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { InputError } from '../core/errors.ts';
import { readBytes } from '../transcript/source.ts';

/** The folders that the user named, which are the only places where an agent may have a file read. */
export class Folders {
  private constructor(readonly paths: string[]) {}

  static async open(names: string[]): Promise<Folders> {
    const paths = names.map(async (name) => {
      // An unset variable in a client's settings gives an empty name, which must not mean the current folder.
      const path = name && (await realpath(name).catch(() => ''));
      if (!path || !(await stat(path)).isDirectory()) throw new InputError(`"${name}" is not a folder.`);
      return path;
    });
    return new Folders(await Promise.all(paths));
  }

  /** A relative name is looked for in each folder in turn. */
  async read(name: string): Promise<Uint8Array> {
    if (this.paths.length === 0) {
      throw new InputError(
        'This server reads no files. Pass the transcript as "text", or have the user start it as: minuta mcp FOLDER',
      );
    }
    for (const folder of this.paths) {
      const path = await realpath(resolve(folder, name)).catch(() => undefined);
      if (path && this.holds(path) && (await stat(path)).isFile()) return readBytes(path);
    }
    // One message for both, so that it does not tell which files exist elsewhere.
    throw new InputError(`"${name}" is not a file in the folders that this server may read: ${this.paths.join(', ')}`);
  }

  private holds(path: string): boolean {
    return this.paths.some((folder) => {
      const route = relative(folder, path);
      return route.split(sep)[0] !== '..' && !isAbsolute(route);
    });
  }
}
