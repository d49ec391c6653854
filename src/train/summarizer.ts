import { Reconstructor } from '../condense/reconstructor.ts';
import { isCorpora, loadActs, type Summarized } from '../eval/corpora.ts';
import { loadSummaryFolder } from '../eval/folders.ts';
import { rememberTraces } from '../eval/remembered.ts';
import { minutesSettings } from '../minutes/options.ts';
import type { Usage } from '../models/adapter.ts';
import { paperModel } from '../models/hub/known.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { GENERATION, type Reader, readerOf } from '../writers/bart.ts';
import { usualCounts } from '../writers/bart-leaning.ts';
import { anchorMeeting, summaryLength, summarySource } from '../writers/bart-summary.ts';
import { bartModules, drawn, holdOut, lengthAt, targetOf } from './bart.ts';
import type { Sample } from './batches.ts';
import type { Recipe } from './recipe.ts';

const VALIDATION_MEETINGS = 6;

/** BART learns to summarize a whole meeting from its bucketed embeddings (Tan et al., 2023). */
export const summarizer: Recipe = {
  base: paperModel,
  defaults: { steps: 280, batch: 1, accumulate: 2, learningRate: 1e-3, validateEvery: 70, rank: 16 },
  options: ['fit', 'views', 'reconstructor'],
  // No layer of BART has met averaged embeddings, so the lowest have most to learn.
  modules: (checkpoint) => bartModules(checkpoint, 1),

  async load(path, checkpoint, options) {
    const { fit = 'buckets', views, signal, onProgress } = options;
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
    const sources: number[][] = [];
    try {
      for (const [done, { utterances }] of all.entries()) {
        signal?.throwIfAborted();
        const sentences = cleanSentences(utterances);
        const meeting = await anchorMeeting(reader, sentences, fit, async () => {
          reconstructor ??= await Reconstructor.load({ ...options, adapter: options.reconstructor });
          finder ??= await rememberTraces(reconstructor);
          return finder.anchors(sentences, settings, { signal });
        });
        onProgress?.({ stage: 'Preparing the meetings', done: done + 1, total: all.length });
        const target = targets[done]!;
        sources.push(meeting.ids);
        samples.push({ length: target.length, build: () => ({ ...summarySource(reader, meeting, fit), target }) });
      }
    } finally {
      await reconstructor?.retracer.release();
    }
    return {
      training: samples.slice(0, meetings.length),
      validation: samples.slice(meetings.length),
      description: `${meetings.length} meetings with their summaries`,
      meetings: meetings.map(({ id }) => id).sort(),
      usage: { fit, ...usageFor(sources.slice(0, meetings.length), targets, reader) },
    };
  },
};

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
