import { Reconstructor } from '../condense/reconstructor.ts';
import type { Place } from '../condense/windows.ts';
import { InputError } from '../core/errors.ts';
import { seededRandom } from '../core/random.ts';
import { isCorpora, loadActs, type Summarized } from '../eval/corpora.ts';
import { loadSummaryFolder } from '../eval/folders.ts';
import { rememberTraces } from '../eval/remembered.ts';
import type { Range } from '../evidence/index.ts';
import { minutesSettings } from '../minutes/options.ts';
import type { Fit, Usage } from '../models/adapter.ts';
import { paperModel } from '../models/hub/known.ts';
import { cleanSentences, type Sentence } from '../transcript/clean.ts';
import { GENERATION, type Reader, readerOf } from '../writers/bart.ts';
import { usualCounts } from '../writers/bart-leaning.ts';
import { type Anchored, anchorMeeting, summaryLength, summarySource } from '../writers/bart-summary.ts';
import { bartModules, drawn, holdOut, lengthAt, targetOf } from './bart.ts';
import type { Sample } from './batches.ts';
import { drawPart } from './parts.ts';
import type { Recipe } from './recipe.ts';

const VALIDATION_MEETINGS = 6;

/** BART learns to summarize a whole meeting from its bucketed embeddings (Tan et al., 2023). */
export const summarizer: Recipe = {
  base: paperModel,
  defaults: { steps: 280, batch: 1, accumulate: 2, learningRate: 1e-3, validateEvery: 70, rank: 16 },
  options: ['fit', 'views', 'reconstructor', 'parts'],
  // No layer of BART has met averaged embeddings, so the lowest have most to learn.
  modules: (checkpoint) => bartModules(checkpoint, 1),

  async load(path, checkpoint, options) {
    const { fit = 'buckets', views, parts = 0, seed, signal, onProgress } = options;
    if (parts > 0 && !isCorpora(path))
      throw new InputError('--parts needs the public corpora, whose summaries are linked to the speech.');
    const settings = minutesSettings({ views });
    const [meetings, heldOut] = isCorpora(path)
      ? [await bothCorpora(path, 'train'), await bothCorpora(path, 'val')]
      : holdOut(await loadSummaryFolder(path));
    const all = [...meetings, ...drawn(heldOut, VALIDATION_MEETINGS)];
    const reader = readerOf(checkpoint);
    const targets = all.map(({ summary }) => targetOf(reader, 'summarizer', summary));

    let reconstructor: Reconstructor | undefined;
    let finder: Pick<Reconstructor, 'anchors'> | undefined;
    const samples: Sample[] = [];
    const ofParts: Sample[] = [];
    const random = seededRandom(seed);
    const sources: number[][] = [];
    const sampleOf = (meeting: Anchored, target: number[]): Sample => ({
      length: target.length,
      build: () => ({ ...summarySource(reader, meeting, fit), target }),
    });
    try {
      for (const [done, summarized] of all.entries()) {
        signal?.throwIfAborted();
        const sentences = cleanSentences(summarized.utterances);
        const findAnchors = async (): Promise<Place[]> => {
          reconstructor ??= await Reconstructor.load({ ...options, adapter: options.reconstructor });
          finder ??= await rememberTraces(reconstructor);
          return finder.anchors(sentences, settings, { signal });
        };
        const meeting = await anchorMeeting(reader, sentences, fit, findAnchors);
        onProgress?.({ stage: 'Preparing the meetings', done: done + 1, total: all.length });
        sources.push(meeting.ids);
        samples.push(sampleOf(meeting, targets[done]!));
        for (let left = done < meetings.length ? parts : 0; left > 0; left--) {
          const part = drawPart(summarized, random);
          if (!part) continue;
          const anchored = await anchorPart(reader, sentences, part, fit, findAnchors);
          ofParts.push(sampleOf(anchored, targetOf(reader, 'summarizer', part.summary)));
        }
      }
    } finally {
      await reconstructor?.retracer.release();
    }
    return {
      training: [...samples.slice(0, meetings.length), ...ofParts],
      validation: samples.slice(meetings.length),
      description: `${meetings.length} meetings with their summaries${ofParts.length > 0 ? `, and ${ofParts.length} parts of them` : ''}`,
      meetings: meetings.map(({ id }) => id).sort(),
      usage: { fit, ...usageFor(sources.slice(0, meetings.length), targets, reader) },
    };
  },
};

/** A part keeps the anchors that the whole meeting has in it, so nothing is retraced again. */
function anchorPart(
  reader: Reader,
  sentences: readonly Sentence[],
  { start, end }: Range,
  fit: Fit,
  findAnchors: () => Promise<Place[]>,
): Promise<Anchored> {
  const first = sentences.findIndex(({ utterance }) => utterance >= start);
  const own = sentences.filter(({ utterance }) => utterance >= start && utterance < end);
  return anchorMeeting(reader, own, fit, async () =>
    (await findAnchors())
      .map(({ sentence, word }) => ({ sentence: sentence - first, word }))
      .filter(({ sentence }) => sentence >= 0 && sentence < own.length),
  );
}

/** Held to no length, an adapter stops too soon. Its least is the median summary, each scaled to a meeting of the median length. */
function usageFor(sources: readonly number[][], targets: readonly number[][], { tokenizer }: Reader): Usage {
  const lengths = sources.map(({ length }) => Math.max(length, 1));
  const tokens = lengthAt(0.5, lengths);
  const minLength = lengthAt(
    0.5,
    lengths.map((length, at) => summaryLength(targets[at]!.length, tokens / length)),
  );
  return {
    generation: { ...GENERATION.summarizer, minLength },
    usualMeeting: { tokens, counts: usualCounts(sources, tokens, tokenizer) },
  };
}

async function bothCorpora(corpora: string, split: string): Promise<Summarized[]> {
  return [...(await loadActs(corpora, 'ami', split)), ...(await loadActs(corpora, 'icsi', split))];
}
