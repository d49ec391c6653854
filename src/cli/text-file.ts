import { InputError } from '../core/errors.ts';

export const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** The text of a file in any encoding. `-` is standard input. */
export async function readTextFile(path: string): Promise<string> {
  const { readNamedText } = await import('../transcript/source.ts');
  return readNamedText(path === '-' ? process.stdin : path, nameOf(path));
}

/** The questions in a file, one a line, without bullets or comments. */
export async function readQuestions(path: string | undefined): Promise<string[]> {
  if (path === undefined) return [];
  const questions = (await readTextFile(path))
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/^(?:[-*•]|\d+[.)])\s+/, ''))
    .filter((line) => /\p{L}/u.test(line) && !line.startsWith('#'));
  if (questions.length === 0) throw new InputError(`${nameOf(path)} holds no questions. Write one on each line.`);
  return questions;
}
