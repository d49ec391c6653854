import type { Task } from '../core/progress.ts';
import type { Language, Utterance } from '../core/types.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { encoderModel } from '../models/hub/known.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import type { Compute } from '../models/network.ts';
import { cosine, SentenceEncoder } from '../models/sentence-encoder.ts';
import { cleanWords } from '../transcript/clean.ts';
import { KeywordIndex } from './keywords.ts';
import { rankUtterances } from './rank.ts';

/** One value for each utterance. */
export type Relevance = {
  /** Of its sentence vector and the question's: the relevance of Liu et al. (2023). */
  cosine: number[];
  /** From 0 to 1 within this meeting, by meaning, shared words, speaker and neighbours. It does not say whether an answer exists. */
  rank: number[];
};

export type MeetingIndex = { relevance(question: string): Promise<Relevance> };

export type RankerOptions = Task & {
  /** A BERT or RoBERTa sentence encoder, by hub name or folder. Default: all-MiniLM-L6-v2. */
  encoder?: string;
} & Compute;

/** Scores a meeting's utterances against questions. */
export class Ranker {
  private constructor(readonly encoder: SentenceEncoder) {}

  static async load(options: RankerOptions): Promise<Ranker> {
    const checkpoint = new Checkpoint(await resolveModel(options.encoder ?? encoderModel, options));
    return new Ranker(await SentenceEncoder.load(checkpoint, options));
  }

  /** Embeds the meeting, once for any number of questions. */
  async index(utterances: readonly Utterance[], language: Language, task?: Task): Promise<MeetingIndex> {
    const texts = utterances.map(({ text }) => cleanWords(text, language).join(' '));
    const vectors = await this.encoder.embed(texts, task);
    const keywords = new KeywordIndex(utterances, language);
    return {
      relevance: async (question) => {
        const [asked] = await this.encoder.embed([question]);
        const cosines = vectors.map((vector) => cosine(vector, asked!));
        return { cosine: cosines, rank: rankUtterances(utterances, keywords, question, cosines) };
      },
    };
  }

  release(): Promise<void> {
    return this.encoder.release();
  }
}
