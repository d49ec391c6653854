import type { Item } from '../core/types.ts';
import { refersBack } from '../evidence/focus.ts';
import { claimOf, detailsOf, type Meeting, repliesTo, type Sentence, says, sentencesAt } from '../evidence/meeting.ts';
import { isAssigned } from '../evidence/people.ts';
import { timePhrases } from '../evidence/times.ts';
import { votesOf } from '../evidence/votes.ts';
import { countShared } from '../transcript/terms.ts';
import { countWords } from '../transcript/words.ts';
import type { DraftItem, Outcome } from '../writers/writer.ts';

// The remarks in which the spotter heard a task, or a decision that the minutes do not yet record.

type Recorded = Pick<Item, 'text' | 'citations'>;

/** A sentence is part of a remark from this probability. */
export const WORTH_A_LOOK = { action: 0.55, decision: 0.5 };
/** One sentence of a remark must reach this. Under it, most are plans, offers and opinions, which the writer words as settled. */
const SOUNDS_LIKE_ONE = { action: 0.7, decision: 0.75 };
/** Someone who has spoken this many words in a row is presenting. */
const PRESENTATION = 300;
/** Spotted sentences this far apart may be one remark. */
const TOGETHER = 2;
/** A sentence with no more terms than this leans on its neighbour. */
const FEW_TERMS = 2;
/** In the training passages, a task that comes soon after such words is seldom about something said before them. */
export const TURNS_THE_SUBJECT = /\b(?:any(?:thing)? (?:else|other)|moving on|move on to|next (?:item|topic))\b/;

/** The sentences that an item was written from. */
export function remarked(meeting: Meeting, { remark }: DraftItem): Sentence[] {
  const own = remark?.sentences ?? [];
  return sentencesAt(
    meeting,
    own.map(({ line }) => line),
  ).filter((said) => own.some(({ at }) => at === said.at));
}

export function spottedTasks(meeting: Meeting): Sentence[][] {
  // A request and its answer are one remark. Two full promises are two, and so are a promise and the reply to it.
  const remarks = joined(spotted(meeting, 'action'), (last, said) =>
    said.speaker === last.speaker
      ? leans(last) || leans(said)
      : !says(meeting, last, 'promise') && (says(meeting, last, 'request') || leans(said)),
  );
  return remarks.filter(
    (remark) =>
      soundsLike(meeting, 'action', remark) &&
      !remark.every((said) => isRoadmap(meeting, said) || isOutbid(meeting, said)),
  );
}

/** "I can take them round" is off once someone answers "No, you're away. I'll post them". */
function isOutbid(meeting: Meeting, offer: Sentence): boolean {
  const reply = sentencesAt(meeting, repliesTo(meeting, offer.line).slice(0, 1));
  const objects = (said: Sentence): boolean =>
    !says(meeting, said, 'accept') && (says(meeting, said, 'not') || says(meeting, said, 'reverse'));
  const takesOver = (said: Sentence): boolean => says(meeting, said, 'promise') && says(meeting, said, 'pronoun');
  const isLast = meeting.lines[offer.line]!.sentences.at(-1) === offer;
  return /\bi (?:can|could)\b/.test(offer.plain) && isLast && reply.slice(0, 1).some(objects) && reply.some(takesOver);
}

/** A presenter's "we are going to look at that" is news of a team's plans, unless it has a time or a person. */
function isRoadmap(meeting: Meeting, said: Sentence): boolean {
  const isBinding =
    says(meeting, said, 'promise') ||
    says(meeting, said, 'request') ||
    said.mentions.some((name) => isAssigned(name, meeting.language)) ||
    timePhrases(said.text, meeting.language).length > 0;
  if (isBinding || said.speaker === null) return false;
  const turn = meeting.lines.findLastIndex(({ speaker }, at) => at < said.line && speaker !== said.speaker) + 1;
  const before = meeting.lines.slice(turn, said.line + 1).flatMap(({ sentences }) => sentences);
  return before.reduce((words, { at, text }) => words + (at < said.at ? countWords(text) : 0), 0) >= PRESENTATION;
}

export function overlookedRulings(meeting: Meeting, decisions: readonly Recorded[]): Sentence[][] {
  const rulings = spotted(meeting, 'decision').filter((said) => isNewRuling(meeting, said, decisions));
  return joined(rulings, (last, said) => leans(last) || leans(said)).filter((remark) =>
    soundsLike(meeting, 'decision', remark),
  );
}

/** Whether a sentence that sounds like a ruling is part of no vote and of none of the decisions. */
export function isNewRuling(meeting: Meeting, said: Sentence, decisions: readonly Recorded[]): boolean {
  const isVoted = votesOf(meeting).some(({ motion, outcome }) => said.at >= motion.at && said.at <= outcome.at);
  if (isVoted || said.plain.endsWith('?')) return false;
  const isIn = (text: string): boolean => detailsOf({ ...said, values: [] }).every((name) => text.includes(`${name}`));
  // On the subject of a decision, it is that decision again or one that it replaced, unless it comes later and takes it back.
  const isRecorded = decisions.some(
    ({ text, citations }) =>
      countShared(said.terms, claimOf(meeting, text).terms) >= (citations.includes(said.line) && isIn(text) ? 1 : 2) &&
      !(said.line > Math.max(...citations) && says(meeting, said, 'reverse')),
  );
  return !isRecorded;
}

/**
 * Whether a ruling can be taken to settle what the writer made of it. "Okay, agreed" fits any wording, so it must not
 * follow a refusal, lean on later speech, or be overtaken by another ruling or a vote on the same subject.
 */
export function isBorneOut(
  meeting: Meeting,
  text: string,
  citations: readonly number[],
  ruling: readonly Pick<Sentence, 'line' | 'at'>[],
): boolean {
  const claim = claimOf(meeting, text);
  const last = ruling.at(-1)!;
  const exchange = meeting.lines
    .slice(Math.min(...citations), last.line + 1)
    .flatMap(({ sentences }) => sentences.filter(({ at }) => at <= last.at));
  // "We go with Harker's" names its own subject, whatever was refused on the way to it.
  const namesIt = ({ at, mentions }: Sentence): boolean =>
    at >= ruling[0]!.at &&
    mentions.some(({ name, before }) => before !== '' && claim.mentions.some((own) => own.name === name));
  const isSource = (terms: ReadonlySet<string>): boolean =>
    countShared(terms, claim.terms) >= Math.min(2, claim.terms.size / 2);
  const stated = exchange.findLastIndex((said) => isSource(said.terms) || namesIt(said));
  // In "Do we need the range?" "Leave it in for now", the ruling gives a part of the wording.
  const ruled = exchange.filter(({ at }) => at >= ruling[0]!.at).flatMap(({ terms }) => [...terms]);
  const source = stated >= 0 ? stated : exchange.findIndex(({ terms }) => isSource(new Set([...terms, ...ruled])));
  const isRefused =
    exchange.slice(source + 1).some((said) => says(meeting, said, 'refuse')) &&
    !says(meeting, claim, 'not') &&
    !says(meeting, claim, 'contrary');
  return source >= 0 && !isRefused && !isOvertaken(meeting, text, ruling);
}

/** Whether a vote, or a later ruling, is on the subject of a decision. */
export function isOvertaken(meeting: Meeting, text: string, ruling: readonly Pick<Sentence, 'at'>[]): boolean {
  const claim = claimOf(meeting, text);
  const isOnSubject = (said: Sentence): boolean => countShared(said.terms, claim.terms) >= 2;
  // A ruling that is only said again is not overtaken.
  const differs = (said: Sentence): boolean =>
    countShared(said.terms, claim.terms) < said.terms.size ||
    meeting.lines[said.line]!.values.size > 0 ||
    says(meeting, said, 'not') !== says(meeting, claim, 'not');
  const later = spotted(meeting, 'decision').filter((said) => said.at > ruling.at(-1)!.at && differs(said));
  return [...later, ...votesOf(meeting).map(({ motion }) => motion)].some(isOnSubject);
}

/** Two promises in a row often share their verb, so one shared term is not enough. */
export function isAbout(meeting: Meeting, said: Sentence, item: ReadonlySet<string>): boolean {
  return countShared(item, said.terms) >= 2 || refersBack(meeting, said, item);
}

function spotted({ lines, spots }: Meeting, kind: Outcome): Sentence[] {
  // A recogniser that hears silence can print one promise hundreds of times.
  return lines
    .flatMap(({ sentences }) => sentences)
    .filter(({ at, text }, _, all) => text !== all[at - 1]?.text && (spots?.[at]?.[kind] ?? 0) >= WORTH_A_LOOK[kind]);
}

const soundsLike = ({ spots }: Meeting, kind: Outcome, remark: Sentence[]): boolean =>
  remark.some(({ at }) => spots![at]![kind] >= SOUNDS_LIKE_ONE[kind]);

const leans = ({ terms }: Sentence): boolean => terms.size <= FEW_TERMS;

function joined(sentences: Sentence[], goesOn: (last: Sentence, said: Sentence) => boolean): Sentence[][] {
  const remarks: Sentence[][] = [];
  for (const said of sentences) {
    const remark = remarks.at(-1);
    if (remark && said.at - remark[0]!.at <= TOGETHER && goesOn(remark.at(-1)!, said)) remark.push(said);
    else remarks.push([said]);
  }
  return remarks;
}
