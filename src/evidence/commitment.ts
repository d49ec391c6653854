import { countShared } from '../transcript/terms.ts';
import type { Cue } from './cues.ts';
import { focus } from './focus.ts';
import { around, claimOf, type Meeting, repliesTo, type Sentence, says, sentencesAt } from './meeting.ts';
import { isAssigned } from './people.ts';
import { timePhrases } from './times.ts';

/** How far after the citations a reply is looked for, in words. */
const REPLY_REACH = 12;

/** Whether a sentence runs the call. With a time in it, "I'll show you on Friday" is for later. */
export function isChairing(meeting: Meeting, sentence: Pick<Sentence, 'text' | 'plain'>): boolean {
  return says(meeting, sentence, 'logistics') && timePhrases(sentence.text, meeting.language).length === 0;
}

/** What the cited speech shows, each sign from 0 to 1. */
function signsOf(meeting: Meeting, text: string, citations: readonly number[]) {
  const { language } = meeting;
  const cited = focus(meeting, text, citations);
  const start = Math.min(...citations);
  const exchange = sentencesAt(meeting, around(meeting, citations, REPLY_REACH)).filter(({ line }) => line >= start);

  type Test = (sentence: Sentence) => boolean;
  const anyOf =
    (...cues: Cue[]): Test =>
    (sentence) =>
      cues.some((cue) => says(meeting, sentence, cue));
  const answeredWith =
    (cue: Cue): Test =>
    ({ line }) => {
      // Once the speaker has spoken again, a "No" answers that.
      const replies = repliesTo(meeting, line)
        .filter((at, place, all) => cue !== 'refuse' || at === all[0]! + place)
        .map((at) => sentencesAt(meeting, [at]));
      // After a reply that ends in a question of its own, the next one answers that.
      const heard = replies.slice(0, replies[0]?.at(-1)?.plain.endsWith('?') ? 1 : 2);
      return heard.some((reply) => reply.slice(0, 1).some(anyOf(cue)));
    };
  const asks: Test = ({ plain }) => plain.endsWith('?');
  const settles: Test = (sentence) => anyOf('settle')(sentence) && !asks(sentence);
  const looksAhead = anyOf('promise', 'plan', 'request');

  // A sign for the item counts by the bearing of its sentence; one against it must be in the sentences that bear most.
  const shown = (test: Test) =>
    cited.reduce((most, said) => Math.max(most, test(said) ? 0.3 + 0.7 * said.relevance : 0), 0);
  const central = (test: Test) => Number(cited.filter(({ relevance }) => relevance === 1).every(test));
  const settled = exchange.some(settles);
  const answered = settled || shown(answeredWith('accept')) > 0 || exchange.some(anyOf('promise', 'motion'));
  const claim = claimOf(meeting, text);
  // "No. So we're agreed, we hire the movers" settles something else than what it refuses.
  const overruled = exchange.some(
    (said) => settles(said) && (said.terms.size <= 2 || countShared(claim.terms, said.terms) > 0),
  );
  const recordsRefusal = says(meeting, claim, 'not') || says(meeting, claim, 'contrary');

  return {
    promise: shown(anyOf('promise')),
    plan: shown(anyOf('plan')),
    request: shown(anyOf('request')),
    requestAccepted: shown((said) => anyOf('request')(said) && answeredWith('accept')(said)),
    assigned: shown(({ mentions }) => mentions.some((name) => name.labels.length > 0 && isAssigned(name, language))),
    errand: shown(anyOf('errand')),
    choice: shown(anyOf('choice')),
    time: shown((said) => timePhrases(said.text, language).length > 0),
    accepted: shown(answeredWith('accept')),
    assent: Math.min(exchange.filter((said) => said.terms.size <= 1 && anyOf('accept')(said)).length, 3) / 3,
    promiseNearby: Number(exchange.some(anyOf('promise'))),
    motion: Number(exchange.some(anyOf('motion'))),
    settled: Number(settled),
    refused:
      recordsRefusal || overruled
        ? 0
        : central((said) => answeredWith('refuse')(said) && !answeredWith('accept')(said)),
    hedged: settled ? 0 : central(anyOf('hedge')),
    unanswered: answered ? 0 : central(asks),
    finished: central((said) => anyOf('past')(said) && !looksAhead(said) && !settles(said)),
    logistics: central((said) => isChairing(meeting, said)),
  };
}

type Weights = { bias: number } & Partial<Record<keyof ReturnType<typeof signsOf>, number>>;

/**
 * Log odds. The positive weights start from a logistic regression on training/passages/train.jsonl, with both classes
 * weighted equally, and are raised where the sign is rare but plain. The negative ones are set by judgement, since
 * labels seldom record a refusal or a screen share.
 */
const WEIGHTS: Record<'decision' | 'action', Weights> = {
  action: {
    bias: -1.8,
    promise: 1.8,
    plan: 0.9,
    request: 0.6,
    requestAccepted: 1.2,
    assigned: 0.8,
    errand: 1.4,
    time: 1.1,
    accepted: 0.2,
    assent: 0.3,
    promiseNearby: 0.9,
    refused: -4,
    hedged: -0.8,
    unanswered: -1.5,
    finished: -2,
    logistics: -4,
  },
  decision: {
    bias: -1.3,
    plan: 0.6,
    choice: 1.2,
    accepted: 0.7,
    assent: 1.3,
    motion: 2.5,
    settled: 2,
    refused: -2,
    hedged: -1.2,
    unanswered: -2,
    finished: -1.5,
    logistics: -3,
  },
};

/** How much the cited speech sounds like something settled, or like a task taken on for after the meeting: 0 to 1. */
export function commitment(
  meeting: Meeting,
  kind: 'decision' | 'action',
  text: string,
  citations: readonly number[],
): number {
  if (sentencesAt(meeting, citations).length === 0) return 0;
  const signs: Record<string, number> = { bias: 1, ...signsOf(meeting, text, citations) };
  const odds = Object.entries(WEIGHTS[kind]).reduce((sum, [sign, weight]) => sum + weight * signs[sign]!, 0);
  return 1 / (1 + Math.exp(-odds));
}
