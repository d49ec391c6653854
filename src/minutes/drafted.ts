import type { Task } from '../core/progress.ts';
import type { Meeting, Range } from '../evidence/index.ts';
import type { Checker } from '../evidence/meaning.ts';
import type { Draft } from '../writers/writer.ts';
import type { Drafted } from './assemble.ts';
import { followedUp, type Lead } from './leads.ts';
import { verify } from './verify.ts';

/** What the writer made of a passage or a lead, ready to be assembled. Only English has a checker. */
export async function draftedFrom(
  meeting: Meeting,
  source: Lead | { range: Range },
  written: Draft,
  checker: Checker | undefined,
  task: Task,
): Promise<Drafted> {
  const { range } = source;
  const isSecondLook = 'spotted' in source;
  const draft = isSecondLook ? followedUp(meeting, source, written) : written;
  return { range, isSecondLook, draft: checker ? await verify(meeting, range, draft, checker, task) : draft };
}
