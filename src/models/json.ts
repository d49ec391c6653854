import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { ModelError, messageOf } from '../core/errors.ts';

/** Reads one of a model's or adapter's JSON files, and says what is wrong with it otherwise. */
export function readModelJson<T>(path: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
    throw new ModelError(`Cannot use ${path}: ${reason}`, { cause });
  }
}
