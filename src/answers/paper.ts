import type { Task } from '../core/progress.ts';
import type { Answer, Transcript } from '../core/types.ts';
import { mergeRepeats } from '../evidence/index.ts';
import { withoutInventions } from '../evidence/inventions.ts';
import type { Checker } from '../evidence/meaning.ts';
import type { Generation } from '../models/adapter.ts';
import { type ChunkCount, DEFAULT_CHUNKS, PAPER_CHUNKS, tokenizeSpeech } from '../relevance/chunks.ts';
import type { Relevance } from '../relevance/ranker.ts';
import { splitSentences } from '../transcript/sentences.ts';
import { type BartWriter, requireEnglish } from '../writers/bart.ts';
import { answerSource, chooseReading, PAPER_BETA, type QueryRelevance } from '../writers/bart-answer.ts';
import { asAnswer } from './answer.ts';
import { checkSentence } from './check.ts';
import { scopeOf } from './scope.ts';
import type { Study } from './study.ts';

export type PaperAnswerOptions = {
  /** The weight of relevance in cross-attention, from 0 to 1. Default: the one that the adapter was trained with. */
  beta?: number;
  /** Under 32, that many of the most relevant chunks; 32 is the paper's 63 from the start; `all` has no cap. Default: 4, or 31 for a question about the whole meeting. */
  chunks?: ChunkCount;
};

/** Over an hour of speech, in 0.8 GB of keys and values. */
const WIDE_CHUNKS = PAPER_CHUNKS - 1;

/** In QMSum's training set, answers about a whole meeting are this many times as long as the others. */
const OVERVIEW_LENGTH = 1.7;

type Answerer = Pick<BartWriter, 'reader' | 'card' | 'write' | 'generationWith'>;

/** What BART writes with Query-Utterance attention, unchecked, and the utterances that it read. */
export async function draftPaperAnswer(
  answerer: Answerer,
  { utterances }: Pick<Transcript, 'utterances'>,
  question: string,
  relevance: Relevance,
  options: PaperAnswerOptions & { queryRelevance?: QueryRelevance; limits?: Partial<Generation> },
  task?: Task,
): Promise<{ sentences: string[]; read: number[] }> {
  const { reader, card } = answerer;
  const { beta = card?.beta ?? PAPER_BETA, chunks = DEFAULT_CHUNKS, queryRelevance, limits } = options;
  const reading = chooseReading(reader, tokenizeSpeech(utterances, reader.tokenizer), question, relevance, chunks);
  const read = [...new Set(reading.chunks.flatMap((chunk) => chunk.utterances))];
  if (read.length === 0) return { sentences: [], read };
  const source = answerSource(reader, reading, relevance, { beta, queryRelevance });
  const usual = answerer.generationWith(limits ?? {});
  const minLength = Math.round(usual.minLength * (scopeOf(question).read === 'minutes' ? OVERVIEW_LENGTH : 1));
  const text = await answerer.write(source, { ...usual, minLength }, task);
  return { sentences: splitSentences(text), read };
}

/** The paper's answer, with each sentence cited and checked. */
export async function answerAsPaper(
  study: Study,
  question: string,
  { answerer, checker }: { answerer: Answerer; checker: Checker },
  options: PaperAnswerOptions,
  task?: Task,
): Promise<Answer> {
  const { meeting, transcript } = study;
  requireEnglish(meeting.language);
  const relevance = await study.index.relevance(question);
  // A list or a count made from an excerpt would look complete.
  const chunks = options.chunks ?? (scopeOf(question).read === 'excerpt' ? DEFAULT_CHUNKS : WIDE_CHUNKS);
  const { sentences, read } = await draftPaperAnswer(
    answerer,
    transcript,
    question,
    relevance,
    { ...options, chunks },
    task,
  );
  const proved = sentences
    .flatMap((text) => checkSentence(meeting, text, read) ?? [])
    .filter(({ origin }) => origin === 'model');
  const standing = await withoutInventions(meeting, proved, checker, task);
  return asAnswer(study, question, mergeRepeats(meeting, standing), relevance.rank, read);
}
