import type * as z from 'zod';
import { InputError } from './errors.ts';

/** The input as the schema gives it, or an `InputError` that names its first mistake. */
export function checked<Shape>(shape: z.ZodType<Shape>, input: unknown): Shape {
  const { data, error } = shape.safeParse(input);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  throw new InputError(`${[path.join('.'), message].filter(Boolean).join(': ')}.`);
}
