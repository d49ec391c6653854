import type { Random } from '../core/random.ts';
import type { Meeting, Sentence } from '../evidence/meeting.ts';
import { stretcher, stretchesOf } from '../evidence/stretches.ts';
import type { Checkpoint } from '../models/checkpoint.ts';
import { debertaConfig, debertaEmbedder, debertaModules } from '../models/deberta.ts';
import { spanLayers } from '../models/spans.ts';
import type { Sample } from './batches.ts';

// What the recipes of the spotter and the picker share.

const TOKENS = { least: 110, most: 190 };
const ADAPTED_SHARE = 2 / 3;

export const taggerLayers = (checkpoint: Checkpoint): number => spanLayers(debertaConfig(checkpoint));

export const taggerModules = (checkpoint: Checkpoint): string[] =>
  debertaModules(taggerLayers(checkpoint), ADAPTED_SHARE);

type Labelling<Label> = {
  /** What a sentence counts towards each label. */
  weightsOf(said: Sentence): [Label, number][];
  /** The chance that a stretch is trained on. */
  chanceOf?(stretch: readonly Sentence[]): number;
};

/** Gives the function that cuts a passage into examples, each time in other places. */
export function stretchSampler<Label>(
  checkpoint: Checkpoint,
  labels: readonly Label[],
): (meeting: Meeting, labelling: Labelling<Label>, random: Random) => Sample[] {
  const [speech, embed] = [stretcher(checkpoint), debertaEmbedder(checkpoint)];
  return ({ lines }, { weightsOf, chanceOf = () => 1 }, random) => {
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
