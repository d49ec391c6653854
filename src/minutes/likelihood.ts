import { bearingsOf, focus } from '../evidence/focus.ts';
import { commitment, type Meeting } from '../evidence/index.ts';
import { claimOf } from '../evidence/meeting.ts';
import { spot } from '../evidence/spotter.ts';
import { voteBehind } from '../evidence/votes.ts';
import type { DraftItem } from '../writers/writer.ts';

/** The least geometric mean of the writer's probability and the speech's commitment. */
const LIKELY = { decision: 0.45, action: 0.33 };
/** What the log odds of those two count beside the spotter's, and what a sentence loses for not bearing on the task. */
const WEIGHT = { writer: 0.3, commitment: 0.4, unrelated: 2, sureness: 3 };
/** A task that the writer finds hard to put into words is seldom one. Ease proves nothing: a demo's steps come easily. */
const USUAL_SURENESS = -0.5;
const LEAST_ODDS = -0.3;
/** Below this the speech refuses the task or tells of it as done, whatever else it sounds like. */
const LEAST_COMMITMENT = 0.15;

/** Whether the cited speech really settles this decision, or takes on this action. */
export function isLikely(
  meeting: Meeting,
  kind: 'decision' | 'action',
  { text, confidence, sureness = USUAL_SURENESS }: DraftItem,
  citations: readonly number[],
): boolean {
  if (kind === 'decision' && voteBehind(meeting, text, citations)) return true;
  const committed = commitment(meeting, kind, text, citations);
  if (kind === 'decision' || meeting.language !== 'en') return Math.sqrt(confidence * committed) >= LIKELY[kind];

  const cited = focus(meeting, text, citations);
  const bearings = bearingsOf(meeting, cited, claimOf(meeting, text).terms);
  const spotted = Math.max(...cited.map((said, at) => spot(meeting, said) - WEIGHT.unrelated * (1 - bearings[at]!)));
  const odds =
    spotted +
    WEIGHT.writer * logOdds(confidence) +
    WEIGHT.commitment * logOdds(committed) +
    WEIGHT.sureness * Math.min(sureness - USUAL_SURENESS, 0);
  return committed >= LEAST_COMMITMENT && odds >= LEAST_ODDS;
}

/** Neither source is ever as sure as it says. */
function logOdds(probability: number): number {
  const bounded = Math.min(Math.max(probability, 0.01), 0.99);
  return Math.log(bounded / (1 - bounded));
}
