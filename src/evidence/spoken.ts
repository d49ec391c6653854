import { withSpokenAmounts } from './amounts.ts';
import type { Meeting } from './meeting.ts';
import { withSpokenVersions } from './versions.ts';

/** A written sentence without the details that the writer can only have guessed. `citations` are the speech behind it. */
export function asSpoken(meeting: Meeting, text: string, citations: readonly number[]): string {
  return withSpokenAmounts(meeting, withSpokenVersions(meeting, text), citations);
}
