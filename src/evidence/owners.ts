import { countShared, fold, wordsOf } from '../transcript/terms.ts';
import { isChairing } from './commitment.ts';
import { bearingsOf, focus, refersBack } from './focus.ts';
import { around, claimOf, type Meeting, type Range, repliesTo, type Sentence, says, sentencesAt } from './meeting.ts';
import { isAddressed, isAssigned, type Mention, mentionsIn, NOT_A_PERSON, OFFICES } from './people.ts';
import { timePhrases } from './times.ts';

/** The speakers in or next to a range by their exact labels, then the people whom it names. */
export function ownerCandidates(meeting: Meeting, { start, end }: Range): string[] {
  const speakers = meeting.lines.slice(Math.max(start - 1, 0), end + 1).flatMap(({ speaker }) => speaker ?? []);
  const named = meeting.lines
    .slice(Math.max(start, 0), end)
    .flatMap(({ sentences }) => sentences.flatMap(({ mentions }) => mentions))
    .flatMap((mention) => personOf(meeting, mention) ?? []);
  return [...new Set([...speakers, ...named])];
}

/** The speaker whom a mention clearly means, or else the name as said if it is used as a person's. */
function personOf(meeting: Meeting, mention: Mention): string | null {
  const { name, labels, before, after } = mention;
  if (labels.length > 0) return labels.length === 1 ? labels[0]! : name;
  const word = fold(name);
  if (meeting.attendees.has(word)) return name;
  if (meeting.commonWords.has(word) || OFFICES.has(word) || NOT_A_PERSON.test(word)) return null;
  if (!/^\p{Lu}\p{Ll}+$/u.test(name) || /\b(?:the|a|an|our|in|on|der|die|das) $/i.test(before)) return null;
  const addressed = isAddressed(mention, meeting.language) && /\p{L}/u.test(before + after);
  if (!addressed && !isAssigned(mention, meeting.language)) return null;
  return `${/\b(?:Mrs?|Ms|Dr|Mme|Herr|Frau)\.? $|(?<=\p{Ll} )\p{Lu}\p{Ll}+ $/u.exec(before)?.[0] ?? ''}${name}`;
}

/** How strongly each way of speaking makes someone the owner. */
const WEIGHT = {
  promise: 3,
  assigned: 3,
  askedByName: 3,
  accepted: 2.5,
  answered: 1,
  named: 1.2,
  // Whoever says "we will" may speak for a team, so that alone names no owner.
  plan: 1.2,
  proposed: 1.1,
};
/** What an earlier taker keeps. Without words that hand the task on, two takers usually leave it unowned. */
const KEPT = { handedOn: 0.3, contested: 0.85 };
const LEAST_SCORE = 1.8;
const LEAST_LEAD = 1.1;

/**
 * Who took on the task in the cited speech, or null when that is unclear. The writer's proposal only tips a close
 * call. Pass the task's `text` where it is known, to tell apart two tasks in one utterance, and its
 * `remark`, the sentences that alone can give it an owner.
 */
export function settleOwner(
  meeting: Meeting,
  citations: readonly number[],
  proposed: string | null,
  text = '',
  remark?: readonly Pick<Sentence, 'at'>[],
): string | null {
  const scores = new Map<string, number>();
  /** Those who did more than say "we will". */
  const candidates = new Set<string | null>();
  const sentences = focus(meeting, text, citations).filter((said) => remark?.some(({ at }) => at === said.at) ?? true);
  const task = claimOf(meeting, text).terms;
  let taker: { person: string; at: number } | undefined;
  const handsOn = (sentence: Sentence) => says(meeting, sentence, 'reverse') || says(meeting, sentence, 'refuse');
  const credit = (person: string | null, weight: number) => {
    if (person === null) return;
    // Saying it twice adds little.
    const earlier = scores.get(person) ?? 0;
    scores.set(person, Math.max(earlier, weight) + 0.25 * Math.min(earlier, weight));
  };

  const bearings = bearingsOf(meeting, sentences, task);
  for (const [at, sentence] of sentences.entries()) {
    const bearing = remark ? 1 : 0.2 + 0.8 * bearings[at]!;
    for (const [person, weight] of takers(meeting, sentence, citations)) {
      const mayBeOther = taker
        ? taker.person !== person
        : task.size > 0 && !remark && !says(meeting, sentence, 'pronoun');
      if (mayBeOther && isOtherWork(meeting, sentence, task) && !handsOn(sentence)) continue;
      credit(person, weight * bearing);
      if (weight > WEIGHT.plan || person !== sentence.speaker) candidates.add(person);
      if (person === null || weight < WEIGHT.accepted || bearing < 0.6) continue;
      // A task handed on goes to the last taker.
      if (taker && taker.person !== person) {
        const kept = sentences.slice(taker.at, at + 1).some(handsOn) ? KEPT.handedOn : KEPT.contested;
        scores.set(taker.person, (scores.get(taker.person) ?? 0) * kept);
      }
      taker = { person, at };
    }
  }
  const heir = taker && takenOverBy(meeting, sentences.at(-1)!.line, taker.person, task);
  if (heir) return heir;

  const offered = proposed === null ? null : resolve(meeting, proposed, citations);
  if (offered !== null && candidates.has(offered)) scores.set(offered, scores.get(offered)! + WEIGHT.proposed);
  const [first, second] = [...scores].sort((a, b) => b[1] - a[1]);
  return first && first[1] >= LEAST_SCORE && first[1] - (second?.[1] ?? 0) >= LEAST_LEAD ? first[0] : null;
}

/** The people whom one sentence makes owners, each with the weight of that evidence. */
function takers(meeting: Meeting, sentence: Sentence, citations: readonly number[]): [string | null, number][] {
  const { language, lines } = meeting;
  const found: [string | null, number][] = [];
  const others = (mentions: Mention[], role: typeof isAssigned) =>
    mentions
      .filter((mention) => role(mention, language))
      .flatMap((mention) => personOf(meeting, mention) ?? [])
      .filter((person) => person !== sentence.speaker);

  // "Let me start with the release" takes on nothing.
  const chairs = /\blet me\b/.test(sentence.plain) && isChairing(meeting, sentence);
  const promises = says(meeting, sentence, 'promise') && !chairs && !isPassedOn(meeting, sentence);
  if (promises) found.push([sentence.speaker, WEIGHT.promise]);
  else if (says(meeting, sentence, 'plan')) found.push([sentence.speaker, WEIGHT.plan]);
  for (const person of others(sentence.mentions, isAssigned))
    found.push([person, WEIGHT.assigned * (promises ? 0.5 : 1)]);

  const addressed = others(sentence.mentions, isAddressed);
  if (!says(meeting, sentence, 'request') && (addressed.length === 0 || promises)) return found;
  const earlier = lines[sentence.line]!.sentences.flatMap(({ mentions }) => mentions);
  const asked = addressed.at(-1) ?? others(earlier, isAddressed).at(-1);
  const replies = repliesTo(meeting, sentence.line);
  const reply =
    replies.find((at) => lines[at]!.speaker === asked) ?? replies.find((at) => citations.includes(at)) ?? replies[0];
  const answer = reply === undefined ? [] : lines[reply]!.sentences.slice(0, 2);
  // "By Wednesday" is an answer that takes the task on.
  const accepts = answer.some(
    (said) => says(meeting, said, 'accept') || says(meeting, said, 'promise') || isJustATime(meeting, said),
  );
  const refuses = answer[0] !== undefined && says(meeting, answer[0], 'refuse');
  if (refuses) return found;
  const share = promises ? 0.5 : 1;
  // A name alone may be a greeting or a question.
  if (asked)
    found.push([asked, (says(meeting, sentence, 'request') || accepts ? WEIGHT.askedByName : WEIGHT.named) * share]);
  else if (answer[0] && wordsBetween(meeting, sentence, answer[0]) <= ANSWERED_WITHIN)
    found.push([answer[0].speaker, (accepts ? WEIGHT.accepted : WEIGHT.answered) * share]);
  return found;
}

/** "I'll do it. Oh, no, I'm away. Ana, could you?" */
function isPassedOn(meeting: Meeting, { line, at }: Sentence): boolean {
  const [next, ...rest] = meeting.lines[line]!.sentences.filter((said) => said.at > at);
  const asks = (said: Sentence): boolean => says(meeting, said, 'request');
  return (
    next !== undefined &&
    says(meeting, next, 'reverse') &&
    !says(meeting, next, 'promise') &&
    [next, ...rest].some(asks)
  );
}

/** After more words than these, a "Yeah" answers something later than the request. */
const ANSWERED_WITHIN = 25;

function wordsBetween({ lines }: Meeting, first: Sentence, second: Sentence): number {
  return lines
    .slice(first.line, second.line + 1)
    .flatMap(({ sentences }) => sentences.filter(({ at }) => at > first.at && at < second.at))
    .reduce((sum, { plain }) => sum + wordsOf(plain).length, 0);
}

/** With these, "I'll do it" takes whatever task is in the air. */
const TAKES_OVER = /\b(?:do|take|handle|sort|have|get|pick|cover|own|deal|on it|leave|mine)\b/;

/** After "I'll send the markup", "I'll ring her" is a task of its own, though it names no subject. */
function isOtherWork(meeting: Meeting, said: Sentence, task: ReadonlySet<string>): boolean {
  return (
    meeting.language === 'en' &&
    says(meeting, said, 'promise') &&
    said.terms.size > 0 &&
    countShared(task, said.terms) === 0 &&
    !TAKES_OVER.test(said.plain)
  );
}

function isJustATime({ language }: Meeting, { text }: Sentence): boolean {
  const [time] = timePhrases(text, language);
  return time !== undefined && !text.endsWith('?') && wordsOf(text).length === wordsOf(time.words).length;
}

/** Someone who answers a taker with "Actually, I'll do that instead". */
function takenOverBy(meeting: Meeting, line: number, owner: string, task: ReadonlySet<string>): string | null {
  const offer = sentencesAt(meeting, repliesTo(meeting, line)).find(
    (sentence) =>
      sentence.speaker !== owner &&
      says(meeting, sentence, 'promise') &&
      says(meeting, sentence, 'reverse') &&
      refersBack(meeting, sentence, task),
  );
  return offer?.speaker ?? null;
}

/** The writer's proposal as an exact label or a name that was said. */
function resolve(meeting: Meeting, proposed: string, citations: readonly number[]): string | null {
  const exact = meeting.roster.labels.get(wordsOf(fold(proposed)).join(' '));
  if (exact?.includes(proposed)) return proposed;
  const [mention] = mentionsIn(proposed, meeting.roster, meeting.language);
  if (mention?.labels.length === 1) return mention.labels[0]!;
  const nearby = sentencesAt(meeting, around(meeting, citations, 25));
  return nearby.some(({ text }) => text.includes(proposed)) ? proposed : null;
}
