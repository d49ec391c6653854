import type { Cue } from '../evidence/cues.ts';
import { bearingsOf, focus, LEAST_BEARING } from '../evidence/focus.ts';
import { commitment, type Meeting } from '../evidence/index.ts';
import { claimOf, type Sentence, says } from '../evidence/meeting.ts';
import type { DraftItem } from '../writers/writer.ts';
import { remarked } from './remarks.ts';

/** Without the spotter: the least geometric mean of the writer's probability and the speech's commitment. */
const LIKELY = { decision: 0.45, action: 0.33 };
/** What the log odds of those two count beside the spotter's, and what a sentence loses for not bearing on the item. */
const WEIGHT = { writer: 0.5, commitment: 0.3, unrelated: 3, sureness: 3 };
/** An item that the writer finds hard to put into words is seldom one. Ease proves nothing: a demo's steps come easily. */
const USUAL_SURENESS = -0.5;
/** A server gives none, and its wording counts as an ordinary one of the adapter's. */
const UNKNOWN_SURENESS = -0.35;
/** A task needs more if only "we" take it on, and most if nobody does, as in an open invitation, or if it can only be quoted. */
const LEAST_ODDS = { decision: 0.8, taken: 0.6, planned: 1.2, otherwise: 2.5 };
/** The weights and least odds for the look at one remark, where the spotter has heard more than set phrases tell, and garbled speech shows in the sureness and the rating. */
const REMARK = { writer: 0.5, sureness: 7, rating: 15, decision: 1.5, action: 3 };
/** What a remark needs beyond those if it can only be quoted. */
const QUOTED = 1.5;
/** The spotter's and the writer's probability of a task that is listed however badly it is worded. */
const PLAIN = 0.9;
/** A task that the writer doubts in a whole passage is left to the look at its remark. */
const LEAST_IN_A_PASSAGE = 0.7;
/** Below this the speech refuses the item or tells of it as done, whatever else it sounds like. */
const LEAST_COMMITMENT = 0.13;

/** Whether the cited speech really settles this decision, or takes on this action. `owner` is the one whom the speech names. */
export function isLikely(
  meeting: Meeting,
  kind: 'decision' | 'action',
  { text, confidence, sureness = UNKNOWN_SURENESS, rating = 0, owner, remark, doubtful }: DraftItem,
  citations: readonly number[],
): boolean {
  const { spots } = meeting;
  const committed = commitment(meeting, kind, text, citations);
  if (!spots) return Math.sqrt(confidence * committed) >= LIKELY[kind];
  if (committed < LEAST_COMMITMENT || (kind === 'action' && !remark && confidence < LEAST_IN_A_PASSAGE)) return false;
  if (remark) {
    const odds =
      Math.max(...remark.sentences.map(({ at }) => logOdds(spots[at]![kind]))) +
      REMARK.writer * logOdds(confidence) +
      REMARK.sureness * (sureness - USUAL_SURENESS) +
      REMARK.rating * rating;
    return odds >= REMARK[kind] + (doubtful ? QUOTED : 0);
  }

  const cited = focus(meeting, text, citations);
  const bearings = bearingsOf(meeting, cited, claimOf(meeting, text).terms);
  const spotted = cited.map(({ at }, place) => logOdds(spots[at]![kind]) - WEIGHT.unrelated * (1 - bearings[place]!));
  const odds =
    Math.max(...spotted) +
    WEIGHT.writer * logOdds(confidence) +
    WEIGHT.commitment * logOdds(committed) +
    WEIGHT.sureness * Math.min(sureness - USUAL_SURENESS, 0);
  if (kind === 'decision') return odds >= LEAST_ODDS.decision;
  if (doubtful) return odds >= LEAST_ODDS.otherwise;
  const isSaid = (cue: Cue): boolean =>
    cited.some((said, at) => bearings[at]! >= LEAST_BEARING && says(meeting, said, cue));
  return odds >= LEAST_ODDS[owner || isSaid('promise') ? 'taken' : isSaid('plan') ? 'planned' : 'otherwise'];
}

/** Whether a remark is beyond doubt a promise, whatever the writer made of it. */
export function isPlainPromise(meeting: Meeting, task: DraftItem, citations: readonly number[]): boolean {
  const isPromise = (said: Sentence): boolean =>
    meeting.spots![said.at]!.action >= PLAIN && says(meeting, said, 'promise');
  return (
    task.confidence >= PLAIN &&
    remarked(meeting, task).some(isPromise) &&
    commitment(meeting, 'action', task.text, citations) >= LEAST_COMMITMENT
  );
}

/** No source is ever as sure as it says. */
export function logOdds(probability: number): number {
  const bounded = Math.min(Math.max(probability, 0.01), 0.99);
  return Math.log(bounded / (1 - bounded));
}
