import type { Streaming, Task } from '../core/progress.ts';
import type { Answer, Item, Minutes } from '../core/types.ts';
import { cutIntoPassages, type Meeting, mergeRepeats, type Range } from '../evidence/index.ts';
import { relevantStretches } from '../relevance/stretches.ts';
import type { Writer } from '../writers/writer.ts';
import { bearsOn, checkSentence, isResponsive } from './check.ts';
import { itemsAbout } from './from-minutes.ts';
import { scopeOf } from './scope.ts';
import type { Study } from './study.ts';

/** Each is asked for only if the question needs it. */
export type Sources = { writer(task: Task): Promise<Writer>; minutes(task: Task): Promise<Minutes> };

const CLOSEST = 3;
const SENTENCES_A_PASSAGE = 3;

export async function answerQuestion(
  study: Study,
  question: string,
  sources: Sources,
  { onPartial, ...task }: Streaming<Answer> = {},
): Promise<Answer> {
  const { meeting } = study;
  const { rank } = await study.index.relevance(question);
  const scope = scopeOf(question);
  const seen: number[] = [];
  const answerOf = (sentences: Omit<Item, 'id'>[]): Answer => asAnswer(study, question, sentences, rank, seen);
  if (scope.read === 'minutes') {
    const items = itemsAbout(meeting, await sources.minutes(task), scope.sections, scope.about);
    return asAnswer(study, question, items, rank, [...rank.keys()]);
  }

  const writer = await sources.writer(task);
  const isExcerpt = scope.read === 'excerpt';
  const readings = isExcerpt
    ? bestExcerpts(meeting, rank, scope.words)
    : cutIntoPassages(meeting).map((passage) => utterancesIn([passage]));
  const most = isExcerpt ? scope.sentences : SENTENCES_A_PASSAGE;
  const confirmed: Omit<Item, 'id'>[] = [];
  let quote: Omit<Item, 'id'> | null = null;
  for (const [at, read] of readings.entries()) {
    if (isExcerpt && confirmed.length > 0) break;
    seen.push(...read);
    const isRead = new Set(read);
    const sentences = study.sentences.filter(({ utterance }) => isRead.has(utterance));
    if (sentences.length === 0) continue;
    const relevance = sentences.map(({ utterance }) => rank[utterance]!);
    await writer.answer({ question, sentences, relevance, most }, meeting.language, {
      signal: task.signal,
      onProgress: ({ stage, done, total }) =>
        task.onProgress?.({ stage, done: at + (total > 0 ? done / total : 0), total: readings.length }),
      onSentence(text) {
        if (most === 1 && !isResponsive(meeting, question, text)) return;
        const item = checkSentence(meeting, text, read);
        if (item?.origin === 'quote' && isExcerpt && bearsOn(meeting, question, item.text)) quote ??= item;
        // A sentence that has been shown is never reworded, so a repeat is left out rather than merged.
        if (
          item?.origin !== 'model' ||
          confirmed.some((earlier) => mergeRepeats(meeting, [earlier, item]).length === 1)
        )
          return;
        confirmed.push(item);
        onPartial?.(answerOf(confirmed));
      },
    });
  }
  return answerOf(confirmed.length === 0 && quote ? [quote] : confirmed);
}

/** The most relevant utterances, and for when they do not hold the answer, the most relevant of the rest. */
function bestExcerpts({ lines }: Meeting, rank: readonly number[], budget: number): number[][] {
  const wordCounts = lines.map(({ words }) => words.length);
  const first = utterancesIn(relevantStretches(wordCounts, rank, budget));
  // What is longer than any budget is never taken.
  for (const at of first) wordCounts[at] = Infinity;
  return [first, utterancesIn(relevantStretches(wordCounts, rank, budget))];
}

/** `read` holds the utterances that the writer was given, and `rank` every utterance's relevance. */
export function asAnswer(
  { transcript, meeting: { lines, language } }: Study,
  question: string,
  sentences: readonly Omit<Item, 'id'>[],
  rank: readonly number[],
  read: readonly number[],
): Answer {
  const words = (utterances: Iterable<number>): number =>
    [...utterances].reduce((total, at) => total + lines[at]!.words.length, 0);
  return {
    version: 1,
    language,
    question,
    answered: sentences.length > 0,
    sentences: sentences.map(({ text, citations, origin }, at) => ({ id: `s${at + 1}`, text, citations, origin })),
    closest: [...rank.keys()].sort((a, b) => rank[b]! - rank[a]!).slice(0, CLOSEST),
    shareRead: words(read) / Math.max(words(lines.keys()), 1),
    warnings: [],
    transcript,
  };
}

function utterancesIn(ranges: readonly Range[]): number[] {
  return ranges.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, offset) => start + offset));
}
