import { type Random, seededRandom, shuffled } from '../core/random.ts';
import type { Meeting, Sentence } from '../evidence/meeting.ts';
import { stretcher, stretchesOf } from '../evidence/stretches.ts';
import type { Checkpoint } from '../models/checkpoint.ts';
import { debertaConfig, debertaEmbedder, debertaModules } from '../models/deberta.ts';
import { spanLayers } from '../models/spans.ts';
import type { Sample } from './batches.ts';
import type { Dataset } from './trainer.ts';

// What the recipes of the spotter and the picker share.

const TOKENS = { least: 110, most: 190 };
/** A passage is usually cut this many times, each time in other places. */
const CUTS = 2;
const ADAPTED_SHARE = 2 / 3;

const taggerLayers = (checkpoint: Checkpoint): number => spanLayers(debertaConfig(checkpoint));

export const taggerModules = (checkpoint: Checkpoint): string[] =>
  debertaModules(taggerLayers(checkpoint), ADAPTED_SHARE);

export type Labelled<Label> = {
  source: string;
  meeting: Meeting;
  /** What a sentence counts towards each label. */
  weightsOf(said: Sentence): [Label, number][];
  /** How many times it is cut. */
  cuts?: number;
  /** The chance that a stretch is trained on. */
  chanceOf?(stretch: readonly Sentence[]): number;
};

/** A tagger's examples, from the passages to train on and those that are `held` out, of which `stretches` are kept. */
export function taggerData<Label>(
  checkpoint: Checkpoint,
  labels: readonly Label[],
  {
    passages,
    held,
    stretches,
    seed,
  }: Record<'passages' | 'held', Labelled<Label>[]> & Record<'stretches' | 'seed', number>,
): Dataset & { layers: number; meetings: string[] } {
  const samples = stretchSampler(checkpoint, labels);
  const [random, fixed] = [seededRandom(seed), seededRandom(0)];
  const validation = held.flatMap((passage) => samples(passage, fixed));
  return {
    training: passages.flatMap((passage) =>
      Array.from({ length: passage.cuts ?? CUTS }, () => samples(passage, random)).flat(),
    ),
    validation: shuffled(validation, fixed).slice(0, stretches),
    layers: taggerLayers(checkpoint),
    meetings: [...new Set(passages.map(({ source }) => source))].sort(),
  };
}

/** Gives the function that cuts a passage into examples, each time in other places. */
function stretchSampler<Label>(
  checkpoint: Checkpoint,
  labels: readonly Label[],
): (passage: Labelled<Label>, random: Random) => Sample[] {
  const [speech, embed] = [stretcher(checkpoint), debertaEmbedder(checkpoint)];
  return ({ meeting: { lines }, weightsOf, chanceOf = () => 1 }, random) => {
    const sentences = speech.tokenize(lines.flatMap((line) => line.sentences));
    const scored = TOKENS.least + random() * (TOKENS.most - TOKENS.least);
    return stretchesOf(sentences, { scored, before: 10, after: 0 }).flatMap(({ read }) => {
      if (random() >= chanceOf(read)) return [];
      const { tokens, spans } = speech.join(read);
      const rows = read.flatMap((said, at) =>
        weightsOf(said).map(([label, weight]) => ({ span: spans[at]!, label, weight })),
      );
      const build: Sample['build'] = () => ({
        source: embed(tokens),
        spans: rows.map(({ span }) => span),
        target: rows.map(({ label }) => labels.indexOf(label)),
        weights: rows.map(({ weight }) => weight),
      });
      return { length: tokens.length, build };
    });
  };
}
