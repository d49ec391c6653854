import { cuePattern } from './cues.ts';
import { type Focused, focus } from './focus.ts';
import { claimOf, type Meeting, says } from './meeting.ts';
import { dateOf, type TimePhrase, timePhrases } from './times.ts';
import { countShared, fold, plainSpeech, termsOf } from './words.ts';

export type Deadline = { due: string | null; dueDate: string | null };

const LEAST_SCORE = 0.55;

/**
 * The deadline of the task in the cited speech, in the words that were said. The writer's proposal counts only where
 * the speech holds it. Pass the task's `text` where it is known, to tell apart two tasks in one utterance.
 */
export function settleDeadline(
  meeting: Meeting,
  citations: readonly number[],
  proposed: string | null,
  text = '',
): Deadline {
  const { language, date, lines } = meeting;
  const cited = focus(meeting, text, citations);
  // "By when?" and "Friday." often follow the task.
  const following = citations.flatMap((index) => [index + 1, index + 2]).filter((index) => !citations.includes(index));
  const answers = [...new Set(following)]
    .flatMap((index) => lines[index]?.sentences.slice(0, 3) ?? [])
    .map((sentence): Focused => ({ ...sentence, relevance: 0 }));
  const sentences = [...cited, ...answers].sort((a, b) => a.line - b.line);
  const task = claimOf(meeting, text).terms;
  const wanted = proposed === null ? [] : termsOf(plainSpeech(proposed, language), language);

  let best: { due: string; score: number } | undefined;
  for (const [at, sentence] of sentences.entries()) {
    const phrases = timePhrases(sentence.text, language);
    const isCited = citations.includes(sentence.line);
    if (isCited && phrases.length === 0 && proposed !== null) phrases.push(...conditionIn(sentence.text, proposed));
    for (const phrase of phrases) {
      const clause = clauseAround(sentence.text, phrase);
      const plain = { plain: plainSpeech(clause, language) };
      if (isRuledOut(meeting, sentence, phrase, plain)) continue;
      const own = new Set(termsOf(plainSpeech(phrase.words, language), language));
      const rest = termsOf(plain.plain, language).filter((term) => !own.has(term));
      const foreign = rest.length - countShared(rest, task);
      const commits = (['promise', 'request', 'plan'] as const).some((cue) => says(meeting, sentence, cue));
      // A sentence about nothing else is about the task before it.
      const bare =
        sentence.terms.size - own.size <= 2 &&
        sentences.slice(Math.max(at - 3, 0), at).some(({ relevance }) => relevance > 0.4);
      const corrects = bare && best !== undefined && !sentence.plain.endsWith('?');
      let score = Math.max(sentence.relevance * 0.6, bare ? (isCited ? 0.55 : 0.35) : 0);
      if (commits) score += isCited ? 0.25 : 0.1;
      if (phrase.led) score += 0.15;
      if (task.size > 0 && foreign === rest.length && foreign >= 2) score -= 0.2;
      // A time that is part of the task, as in "book the room for Friday", is not when it is due.
      if (own.size > 0 && countShared(own, task) === own.size) score -= 0.3;
      if (wanted.length > 0 && countShared(wanted, own) === wanted.length) score += 0.25;
      if (corrects && (isCited || says(meeting, sentence, 'reverse'))) score = Math.max(score, best!.score);
      if (score >= (best?.score ?? LEAST_SCORE)) best = { due: phrase.words, score };
    }
  }
  if (!best) return { due: null, dueDate: null };
  return { due: best.due, dueDate: date === null ? null : dateOf(best.due, date, language) };
}

const CONDITION =
  /^(?:once|when|as soon as|after|before|by|until|at|in|during|des que|avant|apres|cuando|antes|sobald|vor|nach|bis|appena|prima|dopo|quando|assim que) \S+ \S/;

/** A deadline such as "once the tests pass" has no fixed form, so it is taken only when proposed word for word. */
function conditionIn(sentence: string, proposed: string): TimePhrase[] {
  const index = sentence.toLowerCase().indexOf(proposed.toLowerCase());
  if (index < 0 || !CONDITION.test(fold(proposed))) return [];
  return [{ words: sentence.slice(index, index + proposed.length), index, led: false }];
}

function clauseAround(sentence: string, { index, words }: TimePhrase): string {
  const border = /[;,]| (?:and|but|so|because|et|mais|y|pero|und|aber|ma|mas) /;
  return `${sentence.slice(0, index).split(border).at(-1)}${words}${sentence.slice(index + words.length).split(border)[0]}`;
}

/** A time that is past, or that the speaker cannot make. */
function isRuledOut(meeting: Meeting, sentence: Focused, phrase: TimePhrase, clause: { plain: string }): boolean {
  const before = plainSpeech(sentence.text.slice(0, phrase.index), meeting.language);
  if (/\b(?:last|since|every|from|not|depuis|desde|seit)$/.test(before)) return true;
  if (says(meeting, clause, 'promise') || says(meeting, clause, 'plan') || says(meeting, clause, 'request'))
    return false;
  if (/^(?:until|till) /i.test(phrase.words)) return says(meeting, clause, 'past');
  return says(meeting, clause, 'past') || cuePattern('not', meeting.language).test(clause.plain);
}
