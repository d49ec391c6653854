import { countShared, fold, plainSpeech, termsOf } from '../transcript/terms.ts';
import { bearingsOf, type Focused, focus, foreignTerms, refersBack } from './focus.ts';
import { claimOf, type Meeting, says } from './meeting.ts';
import { settleOwner } from './owners.ts';
import { dateOf, type TimePhrase, timePhrases } from './times.ts';

export type Deadline = { due: string | null; dueDate: string | null };

/** What makes a time the task's deadline. In "Book the room for Friday", Friday is part of the task. */
const WEIGHT = {
  bearing: 0.55,
  sentenceCommits: 0.15,
  clauseCommits: 0.15,
  bare: 0.15,
  led: 0.1,
  proposed: 0.25,
  otherSubject: -0.2,
  otherTask: -0.25,
  partOfTask: -0.3,
};
const LEAST_SCORE = 0.6;
/** The utterances, on each side of the strongest citation, that belong to the same exchange. */
const EXCHANGE = 8;

/**
 * The deadline of the task in the cited speech, in the words that were said. The writer's proposal counts only where
 * the speech holds it. Pass the task's `text` where it is known, to tell apart two tasks in one utterance,
 * and its `owner`, whose promise alone can date it.
 */
export function settleDeadline(
  meeting: Meeting,
  citations: readonly number[],
  proposed: string | null,
  text = '',
  owner = settleOwner(meeting, citations, null, text),
): Deadline {
  const { language, date, lines } = meeting;
  // "By when?" and "Friday." often follow the task.
  const answers = [...new Set(citations.flatMap((index) => [index + 1, index + 2]))]
    .filter((index) => !citations.includes(index))
    .flatMap((index) => lines[index]?.sentences.slice(0, 3) ?? [])
    .map((sentence): Focused => ({ ...sentence, relevance: 0 }));
  const sentences = [...focus(meeting, text, citations), ...answers].sort((a, b) => a.line - b.line);
  const task = claimOf(meeting, text).terms;
  const bearings = bearingsOf(meeting, sentences, task);
  const termsIn = (words: string) => termsOf(plainSpeech(words, language), language);
  const wanted = termsIn(proposed ?? '');

  let best: { due: string; score: number; proposed: boolean } | undefined;
  for (const [at, sentence] of sentences.entries()) {
    const cited = citations.includes(sentence.line);
    const bare = refersBack(meeting, sentence, task);
    if (!cited && foreignTerms(meeting, sentence, task) > 0) continue;
    // One shared verb can draw in a citation from another item of business.
    if (task.size > 0 && Math.abs(sentence.line - citations[0]!) > EXCHANGE && countShared(task, sentence.terms) < 2)
      continue;
    const phrases = timePhrases(sentence.text, language);
    if (cited && phrases.length === 0 && proposed !== null) phrases.push(...conditionIn(sentence.text, proposed));
    // Someone else's promise has its own date.
    if (owner !== null && sentence.speaker !== null && sentence.speaker !== owner && says(meeting, sentence, 'promise'))
      continue;
    for (const phrase of phrases) {
      const clause = { plain: plainSpeech(clauseAround(sentence.text, phrase), language) };
      if (isRuledOut(meeting, sentence, phrase, clause)) continue;
      const own = new Set(termsIn(phrase.words));
      const rest = termsOf(clause.plain, language).filter((term) => !own.has(term));
      const isProposed = wanted.length > 0 && countShared(wanted, own) === wanted.length;
      const signs: [boolean, number][] = [
        [commits(meeting, sentence), WEIGHT.sentenceCommits],
        [commits(meeting, clause), WEIGHT.clauseCommits],
        [bare, WEIGHT.bare],
        [phrase.led, WEIGHT.led],
        [isProposed, WEIGHT.proposed],
        [task.size > 0 && rest.length >= 2 && countShared(rest, task) === 0 && !bare, WEIGHT.otherSubject],
        [
          task.size > 0 && rest.length > 0 && countShared(rest, task) === 0 && !bare && commits(meeting, clause),
          WEIGHT.otherTask,
        ],
        [own.size > 0 && countShared(own, task) === own.size, WEIGHT.partOfTask],
      ];
      const score = signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), WEIGHT.bearing * bearings[at]!);
      // "Tuesday. Sorry, no, Wednesday." A time that the writer and the speech agree on yields only to such words.
      const corrects =
        best &&
        !sentence.plain.endsWith('?') &&
        (bare && !best.proposed ? bearings[at]! > 0.5 : rest.length <= 1 && says(meeting, sentence, 'reverse'));
      if (corrects || score > (best?.score ?? LEAST_SCORE))
        best = { due: phrase.words, score: Math.max(score, best?.score ?? 0), proposed: isProposed };
    }
  }
  if (!best) return { due: null, dueDate: null };
  return { due: best.due, dueDate: date === null ? null : dateOf(best.due, date, language) };
}

function commits(meeting: Meeting, speech: { plain: string }): boolean {
  return says(meeting, speech, 'promise') || says(meeting, speech, 'plan') || says(meeting, speech, 'request');
}

const CONDITION =
  /^(?:once|when|as soon as|after|before|by|until|at|during|des que|avant|apres|cuando|antes|sobald|vor|nach|bis|appena|prima|dopo|quando|assim que) \S+ \S/;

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

const FAREWELL = /(?<!will |to )\b(?:see|talk to|catch) you(?:,? (?:all|guys|again|uh|um|next))*,?$/;

/** A time that is past, that the speaker cannot make, or that only says when they meet again. */
function isRuledOut(meeting: Meeting, sentence: Focused, phrase: TimePhrase, clause: { plain: string }): boolean {
  const before = plainSpeech(sentence.text.slice(0, phrase.index), meeting.language);
  if (/\b(?:last|since|every|from|not|depuis|desde|seit)$/.test(before)) return true;
  if (/\b(?:away|be out|am out|on (?:holiday|vacation|leave))$/.test(before)) return true;
  if (FAREWELL.test(before)) return true;
  if (commits(meeting, clause)) return false;
  if (/^(?:until|till) /i.test(phrase.words)) return says(meeting, clause, 'past');
  return says(meeting, clause, 'past') || says(meeting, clause, 'not');
}
