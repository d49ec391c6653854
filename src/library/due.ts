import * as z from 'zod';
import type { Minutes } from '../core/types.ts';

export function dayOf(due: string | null, _minutes: Minutes): string | null {
  return z.iso.date().safeParse(due).data ?? null;
}
