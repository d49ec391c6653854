import { draftPaperAnswer, type PaperAnswerOptions } from '../answers/paper.ts';
import { InputError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import type { Models } from '../minutes/minutes.ts';
import type { Generation } from '../models/adapter.ts';
import { DEFAULT_CHUNKS, roomBehind, type Speech, tokenizeSpeech } from '../relevance/chunks.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { answerSource, PAPER_BETA, type QueryRelevance } from '../writers/bart-answer.ts';
import type { Meeting, Questioned } from './corpora.ts';
import type { Case, System } from './predictions.ts';
import { rememberRelevance } from './remembered.ts';
import { textRank } from './textrank.ts';

export type AnswerOptions = PaperAnswerOptions & { queryRelevance?: QueryRelevance; limits: Partial<Generation> };

/** About the length of QMSum's answers. */
const EXTRACT_WORDS = 70;

export function answerCases(meetings: readonly Questioned[]): Case[] {
  return meetings.flatMap((meeting) =>
    meeting.queries.map(({ question, answer, span }) => ({
      meeting,
      query: question,
      reference: answer,
      span: span.map((at) => meeting.utterances[at]!.text.replace(/\{\w+\}/g, '')).join('\n'),
    })),
  );
}

/** Query-Utterance attention, unchecked, as the paper scores it. */
export async function queryUtteranceAttention(models: Models, options: AnswerOptions, task: Task): Promise<System> {
  const answerer = await models.answerer(task);
  const ranker = await rememberRelevance(await models.ranker(task));
  const indexOf = perMeeting(({ utterances }) => ranker.index(utterances, 'en', { signal: task.signal }));
  const {
    beta = answerer.card?.beta ?? PAPER_BETA,
    chunks = DEFAULT_CHUNKS,
    queryRelevance = 'mean',
    limits,
  } = options;
  return {
    identity: [answerer.fingerprint, answerer.generationWith(limits), ranker.fingerprint, beta, chunks, queryRelevance],
    trainedOn: answerer.card?.meetings ?? [],
    async predict({ meeting, query }, writing) {
      const relevance = await (await indexOf(meeting)).relevance(query!);
      return (await draftPaperAnswer(answerer, meeting, query!, relevance, options, writing)).sentences.join(' ');
    },
  };
}

/** BART on one input of its full length: the start of the meeting, or with `sbert` the utterances nearest the query. */
export async function plainBart(
  baseline: 'truncated' | 'sbert',
  models: Models,
  { limits }: AnswerOptions,
  task: Task,
): Promise<System> {
  const answerer = await models.answerer(task);
  const { reader, card } = answerer;
  if (card?.beta) {
    throw new InputError(
      `This baseline has no joint attention, and the adapter was trained with beta ${card.beta}. Give one trained with --beta 0.`,
    );
  }
  const ranker = baseline === 'sbert' ? await rememberRelevance(await models.ranker(task)) : undefined;
  const indexOf = perMeeting(({ utterances }) => ranker?.index(utterances, 'en', { signal: task.signal }));
  return {
    identity: [baseline, answerer.fingerprint, answerer.generationWith(limits), ranker?.fingerprint],
    trainedOn: card?.meetings ?? [],
    async predict({ meeting, query: question }, writing) {
      const query = reader.tokenizer.encode(question!);
      const relevance = await (await indexOf(meeting))?.relevance(question!);
      const cosine = relevance?.cosine ?? meeting.utterances.map(() => 0);
      const room = roomBehind(query, reader.config.max_position_embeddings);
      const chunk = nearest(tokenizeSpeech(meeting.utterances, reader.tokenizer), cosine, room);
      return answerer.write(answerSource(reader, { query, chunks: [chunk] }, { cosine }, { beta: 0 }), limits, writing);
    },
  };
}

/** The `room` tokens whose utterances have the highest scores, the earlier of equals, in their order. */
export function nearest({ ids, utterances }: Speech, scores: readonly number[], room: number): Speech {
  const kept = [...ids.keys()]
    .sort((a, b) => scores[utterances[b]!]! - scores[utterances[a]!]!)
    .slice(0, room)
    .sort((a, b) => a - b);
  return { ids: kept.map((at) => ids[at]!), utterances: kept.map((at) => utterances[at]!) };
}

/** The meeting's most central sentences, whatever the query. */
export function textRankExtract(): System {
  const extractOf = perMeeting(({ utterances }) => {
    const sentences = cleanSentences(utterances).map(({ words }) => words);
    const scores = textRank(sentences.map((words) => words.join(' ')));
    const taken: number[] = [];
    for (const at of [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!)) {
      if (taken.flatMap((kept) => sentences[kept]!).length >= EXTRACT_WORDS) break;
      taken.push(at);
    }
    return taken
      .sort((a, b) => a - b)
      .map((at) => sentences[at]!.join(' '))
      .join('\n');
  });
  return { identity: ['textrank', EXTRACT_WORDS], trainedOn: [], predict: async ({ meeting }) => extractOf(meeting) };
}

/** A meeting's cases come together, so only the last result is kept. */
function perMeeting<T>(compute: (meeting: Meeting) => T): (meeting: Meeting) => T {
  let last: { meeting: Meeting; result: T } | undefined;
  return (meeting) => {
    if (last?.meeting !== meeting) last = { meeting, result: compute(meeting) };
    return last.result;
  };
}
