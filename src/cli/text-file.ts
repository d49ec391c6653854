import { InputError } from '../core/errors.ts';

export const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** The text of a file in any encoding. `-` is standard input. */
export async function readTextFile(path: string): Promise<string> {
  const { readBytes, textOf } = await import('../transcript/source.ts');
  try {
    return await textOf(await readBytes(path === '-' ? process.stdin : path));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${nameOf(path)}: ${error.message}`) : error;
  }
}
