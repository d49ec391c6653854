import { InputError } from '../core/errors.ts';

const MOST_LETTERS = 500;

/** A question on one line, or a refusal before any model is loaded. */
export function checkQuestion(question: string): string {
  const line = typeof question === 'string' ? question.replace(/\s+/g, ' ').trim() : '';
  if (!/[\p{L}\p{N}]/u.test(line)) throw new InputError('A question needs some words.');
  if (line.length > MOST_LETTERS)
    throw new InputError(`A question may have ${MOST_LETTERS} characters, and this one has ${line.length}.`);
  return line;
}
