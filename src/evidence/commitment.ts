import type { Cue } from './cues.ts';
import { focus } from './focus.ts';
import { type Meeting, repliesTo, type Sentence, says, sentencesAt } from './meeting.ts';
import { isAssigned } from './people.ts';
import { timePhrases } from './times.ts';

/** Each sign is from 0 to 1: the bearing on the item of the most relevant cited sentence that shows it. */
export function signsOf(meeting: Meeting, text: string, citations: readonly number[]) {
  const { language } = meeting;
  const sentences = focus(meeting, text, citations);
  const strongest = (shows: (sentence: Sentence) => boolean) =>
    sentences.reduce((most, said) => (shows(said) ? Math.max(most, 0.3 + 0.7 * said.relevance) : most), 0);
  const cue = (name: Cue) => strongest((sentence) => says(meeting, sentence, name));
  const answered = (name: Cue) => (sentence: Sentence) =>
    repliesTo(meeting, sentence.line)
      .slice(0, 2)
      .some((at) =>
        sentencesAt(meeting, [at])
          .slice(0, 1)
          .some((reply) => says(meeting, reply, name)),
      );
  return {
    promise: cue('promise'),
    plan: cue('plan'),
    request: cue('request'),
    requestAccepted: strongest((sentence) => says(meeting, sentence, 'request') && answered('accept')(sentence)),
    assigned: strongest(({ mentions }) => mentions.some((m) => m.labels.length > 0 && isAssigned(m, language))),
    deadline: strongest((sentence) => timePhrases(sentence.text, language).length > 0),
    settled: Number(sentences.some((sentence) => says(meeting, sentence, 'settle') && !sentence.plain.endsWith('?'))),
    accepted: strongest(answered('accept')),
    refused: strongest(answered('refuse')),
    hedge: cue('hedge'),
    past: cue('past'),
    logistics: cue('logistics'),
    question: strongest((sentence) => sentence.plain.endsWith('?') && !says(meeting, sentence, 'request')),
  };
}

type Weights = { bias: number } & Partial<Record<keyof ReturnType<typeof signsOf>, number>>;

/** Log odds, from a logistic regression on training/passages/train.jsonl. */
const WEIGHTS: Record<'decision' | 'action', Weights> = {
  action: {
    bias: -2,
    promise: 3,
    plan: 1.5,
    request: 1,
    requestAccepted: 1,
    assigned: 2,
    deadline: 1.5,
    hedge: -0.5,
    past: -1,
    logistics: -2.5,
  },
  decision: {
    bias: -1.5,
    plan: 1.5,
    settled: 3,
    accepted: 1,
    refused: -1,
    hedge: -1,
    past: -1,
    logistics: -2,
    question: -1,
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
