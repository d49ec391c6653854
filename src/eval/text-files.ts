import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { readNamedText } from '../transcript/source.ts';

export const readText = (path: string): Promise<string> => readNamedText(path, path);

/** A file with one JSON value a line. */
export async function readLines<T>(path: string, schema: z.ZodType<T>): Promise<T[]> {
  return (await readText(path)).split('\n').flatMap((line, at) => {
    if (line.trim() === '') return [];
    try {
      return [schema.parse(JSON.parse(line))];
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error) : 'it is not JSON.';
      throw new InputError(`${path}, line ${at + 1}: ${reason}`);
    }
  });
}
