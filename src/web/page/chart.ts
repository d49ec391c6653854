import type { Topic, Utterance } from '../../core/types.ts';

/** A part of the meeting, from 0 at its start to 1 at its end. */
export type Span = { from: number; to: number };
export type Lane = { speaker: string; spans: Span[]; share: number };
export type TopicSpan = Span & { title: string; line: number };

const CHARACTERS_PER_SECOND = 15;
const HEAT_LEVELS = 4;

/** Where each utterance lies: by the clock when all have a time, and otherwise by the length of their text. */
export function spansOf(utterances: Utterance[]): Span[] {
  const timed = utterances.every(({ start }) => start !== null);
  let latest = 0;
  let spoken = 0;
  const spans = utterances.map(({ start, end, text }, at) => {
    const length = Math.max(text.length, 1) / CHARACTERS_PER_SECOND;
    const from = timed ? Math.max(latest, start ?? 0) : spoken;
    const to = timed ? (end ?? utterances[at + 1]?.start ?? from + length) : from + length;
    latest = from;
    spoken += length;
    return { from, to: Math.max(from, to) };
  });
  const first = spans[0]?.from ?? 0;
  const whole = spans.reduce((most, { to }) => Math.max(most, to), first) - first || 1;
  return spans.map(({ from, to }) => ({ from: (from - first) / whole, to: (to - first) / whole }));
}

/** A lane for each speaker, the one who said most first. */
export function lanesOf(utterances: Utterance[], spans: Span[]): Lane[] {
  const whole = utterances.reduce((sum, { text }) => sum + text.length, 0) || 1;
  const lanes = new Map<string, Lane>();
  for (const [at, { speaker, text }] of utterances.entries()) {
    if (speaker === null) continue;
    const lane = lanes.get(speaker) ?? { speaker, spans: [], share: 0 };
    lane.spans.push(spans[at]!);
    lane.share += text.length / whole;
    lanes.set(speaker, lane);
  }
  return [...lanes.values()].sort((a, b) => b.share - a.share);
}

/** Minutes do not record where a topic begins, so it runs from the speech behind its first note to the next topic. */
export function topicSpansOf(topics: Topic[], spans: Span[]): TopicSpan[] {
  const starts = topics
    .filter(({ asked }) => !asked)
    .map(({ title, notes }) => ({ title, line: Math.min(...notes.flatMap(({ citations }) => citations.slice(0, 1))) }))
    .filter(({ line }) => line < spans.length)
    .sort((a, b) => a.line - b.line);
  return starts.map((topic, at) => {
    const next = starts[at + 1];
    return { ...topic, from: spans[topic.line]!.from, to: next ? spans[next.line]!.from : 1 };
  });
}

/** From 0 to 4. The scale ends at the 95th percentile, so that one dense utterance does not wash out the rest. */
export function heatOf(anchors: number[]): number[] {
  const counts = anchors.filter((count) => count > 0).sort((a, b) => a - b);
  const high = counts[Math.floor(0.95 * (counts.length - 1))] ?? 1;
  return anchors.map((count) => Math.ceil(HEAT_LEVELS * Math.min(1, count / high)));
}
