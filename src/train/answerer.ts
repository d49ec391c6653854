import { isCorpora, loadQmsum } from '../eval/corpora.ts';
import { loadQuestionFolder } from '../eval/folders.ts';
import { rememberRelevance } from '../eval/remembered.ts';
import { paperModel } from '../models/hub/known.ts';
import { DEFAULT_CHUNKS, tokenizeSpeech } from '../relevance/chunks.ts';
import { Ranker } from '../relevance/ranker.ts';
import { GENERATION, readerOf } from '../writers/bart.ts';
import { answerSource, chooseReading, PAPER_BETA } from '../writers/bart-answer.ts';
import { bartModules, drawn, holdOut, lengthAt, targetOf } from './bart.ts';
import type { Sample } from './batches.ts';
import type { Recipe } from './recipe.ts';

/** An adapter may stop once it has written as much as this share of its training targets. Unheld, it stops too soon. */
const SHORTEST_QUANTILE = 0.25;
const VALIDATION = { meetings: 6, queriesEach: 2 };

/** BART learns to answer from a few chunks, read with Query-Utterance attention (Liu et al., 2023). */
export const answerer: Recipe = {
  base: paperModel,
  defaults: { steps: 300, batch: 1, accumulate: 2, learningRate: 3e-4, validateEvery: 100, rank: 16 },
  options: ['beta', 'chunks', 'encoder'],
  // Sources are twenty times as long as answers, so each layer of the encoder that is frozen saves much.
  modules: (checkpoint) => bartModules(checkpoint, 1 / 6),

  async load(path, checkpoint, options) {
    const { beta = PAPER_BETA, chunks = DEFAULT_CHUNKS, signal, onProgress } = options;
    const [meetings, heldOut] = isCorpora(path)
      ? [await loadQmsum(path, 'train'), await loadQmsum(path, 'val')]
      : holdOut(await loadQuestionFolder(path));
    const checks = drawn(heldOut, VALIDATION.meetings).map((meeting) => ({
      ...meeting,
      queries: drawn(meeting.queries, VALIDATION.queriesEach),
    }));
    const all = [...meetings, ...checks];
    const reader = readerOf(checkpoint);

    const encoder = await Ranker.load(options);
    const samples: (Sample & { target: number[] })[][] = [];
    try {
      const ranker = await rememberRelevance(encoder);
      for (const [done, { utterances, queries }] of all.entries()) {
        signal?.throwIfAborted();
        onProgress?.({ stage: 'Preparing the meetings', done, total: all.length });
        const index = await ranker.index(utterances, 'en', { signal });
        const speech = tokenizeSpeech(utterances, reader.tokenizer);
        samples.push([]);
        for (const { question, answer, span } of queries) {
          const relevance = await index.relevance(question);
          const reading = chooseReading(reader, speech, question, relevance, chunks, new Set(span));
          const target = targetOf(reader, 'answerer', answer);
          const build: Sample['build'] = () => ({ ...answerSource(reader, reading, relevance, { beta }), target });
          samples[done]!.push({ length: target.length, target, build });
        }
      }
    } finally {
      await encoder.release();
    }
    const training = samples.slice(0, meetings.length).flat();
    const minLength = lengthAt(
      SHORTEST_QUANTILE,
      training.map(({ target }) => target.length),
    );
    return {
      training,
      validation: samples.slice(meetings.length).flat(),
      description: `Drawn from ${training.length} questions on ${meetings.length} meetings, each with at most ${chunks} chunks`,
      meetings: meetings.map(({ id }) => id).sort(),
      usage: { beta, generation: { ...GENERATION.answerer, minLength } },
    };
  },
};
