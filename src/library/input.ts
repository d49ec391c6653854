import type * as z from 'zod';
import { InputError } from '../core/errors.ts';

/** Refuses what could not be read back, before it is stored. */
export function checked<Shape>(shape: z.ZodType<Shape>, input: unknown): Shape {
  const { data, error } = shape.safeParse(input);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  throw new InputError(`${[path.join('.'), message].filter(Boolean).join(': ')}.`);
}
