import { countShared, isStopWord, wordsOf } from '../transcript/terms.ts';
import { refersBack } from './focus.ts';
import { type Claim, claimOf, type Line, type Meeting, type Range, repliesTo, says } from './meeting.ts';
import { isAddressed } from './people.ts';

export const MOST_CITATIONS = 4;
/** A further utterance must add this share of the first one's proof. */
const LEAST_GAIN = 0.2;
const NAMED_SPEAKER_BOOST = 1.4;
const TAKING_BOOST = 1.5;
/** How much the words that the neighbours share count towards an utterance. */
const CONTEXT_WEIGHT = 0.25;

/** Something in a claim that speech can prove: a term or a value. */
type Fact = string | number;

const proves = (line: Line | undefined, fact: Fact): boolean =>
  typeof fact === 'string' ? !!line?.terms.has(fact) : !!line?.values.has(fact);

/**
 * Up to four utterances of the range that prove a sentence, the strongest first. Each adds words or figures that the
 * earlier ones lack, or is the reply that accepts or settles them.
 */
export function cite(meeting: Meeting, text: string, range: Range): number[] {
  const { lines } = meeting;
  const [start, end] = [Math.max(range.start, 0), Math.min(range.end, lines.length)];
  const indexes = Array.from({ length: Math.max(end - start, 0) }, (_, offset) => start + offset);
  const claim = claimOf(meeting, text);
  const named = new Set(claim.mentions.flatMap(({ labels }) => labels));

  const task = readsAsTask(meeting, claim);
  const takesTask = ({ sentences }: Line) =>
    sentences.some(
      (said) =>
        countShared(claim.terms, said.terms) > 0 && (says(meeting, said, 'promise') || says(meeting, said, 'request')),
    );

  const unproved = new Map<Fact, number>();
  for (const fact of [...claim.terms, ...claim.values]) {
    const count = indexes.filter((index) => proves(lines[index], fact)).length;
    if (count > 0) unproved.set(fact, Math.log(1 + indexes.length / count));
  }
  const weights = [...unproved];
  const weigh = (facts: Iterable<[Fact, number]>, holds: (fact: Fact) => boolean) =>
    [...facts].reduce((sum, [fact, weight]) => sum + (holds(fact) ? weight : 0), 0);

  const citations: number[] = [];
  let firstGain = 0;
  while (citations.length < MOST_CITATIONS) {
    let best = { index: -1, gain: 0, score: 0 };
    for (const index of indexes) {
      const line = lines[index]!;
      const gain = weigh(unproved, (fact) => proves(line, fact));
      if (gain === 0 || (gain < LEAST_GAIN * firstGain && !provesDetail(claim, line, unproved))) continue;
      const nearby = [index - 2, index - 1, index, index + 1, index + 2].filter((at) => at >= start && at < end);
      const context = weigh(weights, (fact) => nearby.some((at) => proves(lines[at], fact)));
      const boost = line.speaker !== null && named.has(line.speaker) ? NAMED_SPEAKER_BOOST : 1;
      const score = (gain + CONTEXT_WEIGHT * context) * boost * (task && takesTask(line) ? TAKING_BOOST : 1);
      if (score > best.score) best = { index, gain, score };
    }
    if (best.index < 0) break;
    citations.push(best.index);
    firstGain ||= best.gain;
    for (const fact of unproved.keys()) if (proves(lines[best.index], fact)) unproved.delete(fact);
  }

  const reply = citations.map((index) => closingReply(meeting, claim, index)).find((index) => index !== undefined);
  const replies = [...(task ? takingOf(meeting, claim, citations.slice(0, 2)) : []), reply ?? end];
  const added = [...new Set(replies)].filter((index) => index < end && !citations.includes(index)).slice(0, 2);
  return [...citations.slice(0, MOST_CITATIONS - added.length), ...added];
}

/** Cites only among these utterances, which need not be next to each other. */
export function citeAmong(meeting: Meeting, text: string, utterances: readonly number[]): number[] {
  const allowed = new Set(utterances);
  const lines = meeting.lines.map((line, at) =>
    allowed.has(at) ? line : { ...line, sentences: [], terms: new Set<string>(), values: new Set<number>() },
  );
  return cite({ ...meeting, lines }, text, { start: Math.min(...allowed), end: Math.max(...allowed) + 1 });
}

/** Minutes write a task with its verb first: "Send the order." */
function readsAsTask({ language }: Meeting, { plain, mentions }: Claim): boolean {
  const [first = '', ...rest] = wordsOf(plain);
  if (mentions.some(({ before, labels }) => before === '' && labels.length > 0)) return false;
  if (language === 'de') return /en\.?$/.test(plain) && !/\b(?:wird|werden|ist|sind|hat|haben|wurden?)\b/.test(plain);
  if (language !== 'en') return /(?:[aei]r|re)$/.test(first) && !isStopWord(first, language);
  if (/^(?:get|let|do|have)$/.test(first)) return true;
  const finite = /^(?:is|are|was|were|will|has|have|had|would|should|can|could|may|said)$/;
  return (
    !isStopWord(first, language) && !/(?:[^s]s|\d)$/.test(first) && !rest.slice(0, 4).some((word) => finite.test(word))
  );
}

/** A task is taken within this many utterances of the words that describe it. */
const TAKING_LINES = 4;

/** The utterances after the citations in which someone takes the task on or answers for it, the last first. */
function takingOf(meeting: Meeting, claim: Claim, citations: number[]): number[] {
  const { lines, language } = meeting;
  const found: number[] = [];
  for (const citation of citations) {
    // "Yuki, the designs?" is answered by Yuki.
    const asked = lines[citation]!.sentences.filter(({ terms }) => countShared(claim.terms, terms) > 0)
      .flatMap(({ mentions }) => mentions.filter((mention) => isAddressed(mention, language)))
      .flatMap(({ labels }) => labels);
    found.push(
      ...repliesTo(meeting, citation)
        .filter((at) => asked.includes(lines[at]!.speaker ?? ''))
        .slice(0, 1),
    );
    let onTask = true;
    for (let at = citation; lines[at] && at <= citation + TAKING_LINES; at++) {
      for (const said of lines[at]!.sentences) {
        const shared = countShared(claim.terms, said.terms);
        const promises = says(meeting, said, 'promise');
        if (shared > 0) onTask = true;
        else if (
          (promises || said.plain.endsWith('?') || says(meeting, said, 'request')) &&
          !refersBack(meeting, said, claim.terms)
        )
          onTask = false;
        if (
          promises &&
          onTask &&
          (shared >= Math.min(2, said.terms.size / 3) || refersBack(meeting, said, claim.terms))
        )
          found.push(at);
      }
    }
  }
  return found.sort((a, b) => b - a);
}

/** A figure or a name is worth a citation however little else comes with it. */
function provesDetail(claim: Claim, line: Line, unproved: Map<Fact, number>): boolean {
  if (claim.values.some((value) => unproved.has(value) && line.values.has(value))) return true;
  const names = claim.mentions.filter(({ before }) => before !== '').map(({ name }) => name.toLowerCase());
  return [...line.terms].some((term) => unproved.has(term) && names.some((name) => name.startsWith(term)));
}

/** A vote's outcome can come this many utterances after the motion. */
const OUTCOME_LINES = 6;

/** The "Sure" that accepts a request, or the "Carried" that settles a proposal. */
function closingReply(meeting: Meeting, claim: Claim, index: number): number | undefined {
  const { lines } = meeting;
  const { sentences } = lines[index]!;
  if (sentences.some((sentence) => says(meeting, sentence, 'request'))) {
    const accepted = repliesTo(meeting, index).find((at) =>
      lines[at]!.sentences.slice(0, 2).some(
        (reply) => says(meeting, reply, 'accept') || says(meeting, reply, 'promise'),
      ),
    );
    if (accepted !== undefined) return accepted;
  }
  if (sentences.some((sentence) => says(meeting, sentence, 'settle'))) return undefined;
  let otherTerms = 0;
  for (let at = index + 1; lines[at] && at <= index + OUTCOME_LINES && otherTerms < 12; at++) {
    for (const reply of lines[at]!.sentences) {
      const foreign = reply.terms.size - countShared(reply.terms, claim.terms);
      if (foreign <= 4 && says(meeting, reply, 'settle') && !reply.plain.endsWith('?')) return at;
      otherTerms += foreign;
    }
  }
  return undefined;
}
