import { type Random, seededRandom, shuffled } from '../core/random.ts';
import { trainingFiles } from '../eval/passages.ts';
import { loadPoints, type Point, type PointedPassage, pointAt } from '../eval/points.ts';
import { PICKER_LABELS } from '../evidence/picker.ts';
import { checkerModel } from '../models/hub/known.ts';
import type { Sample } from './batches.ts';
import type { Recipe } from './recipe.ts';
import { stretchSampler, taggerLayers, taggerModules } from './tagging.ts';

/** What the core sentence of a point counts towards each label, by its grade. */
const CORE = [
  { major: 0, neither: 1.5, minor: 0 },
  { major: 0, neither: 0.5, minor: 1 },
  { major: 0.6, neither: 0, minor: 1.4 },
  { major: 2.5, neither: 0, minor: 0 },
];
/** The point's other sentences count this share of that, and the rest as ordinary ones. */
const BESIDE = 0.25;
const CUTS = 2;
const VALIDATION_STRETCHES = 150;

/** DeBERTa learns which sentences make a point, and how much it matters, from the points of labelled passages. */
export const picker: Recipe = {
  base: checkerModel,
  defaults: { steps: 1200, batch: 1, accumulate: 4, learningRate: 6e-4, validateEvery: 200, rank: 16 },

  modules: taggerModules,

  async load(path, checkpoint, { seed }) {
    const passages = await loadPoints(path, trainingFiles(path));
    const sampler = stretchSampler(checkpoint, PICKER_LABELS);
    const samples = ({ meeting, points }: PointedPassage, random: Random): Sample[] =>
      sampler(meeting, { weightsOf: ({ at }) => weightsAt(points, at) }, random);
    const [random, fixed] = [seededRandom(seed), seededRandom(0)];
    const held = (await loadPoints(path, ['val.jsonl'])).flatMap((passage) => samples(passage, fixed));
    return {
      training: Array.from({ length: CUTS }, () => passages.flatMap((passage) => samples(passage, random))).flat(),
      validation: shuffled(held, fixed).slice(0, VALIDATION_STRETCHES),
      layers: taggerLayers(checkpoint),
      description: `Drawn from ${passages.length} passages with model-labelled points`,
      meetings: [...new Set(passages.map(({ passage }) => passage.source))].sort(),
    };
  },
};

function weightsAt(points: readonly Point[], at: number): [(typeof PICKER_LABELS)[number], number][] {
  const point = pointAt(points, at);
  if (!point) return [['neither', 1]];
  const share = point.at === at ? 1 : BESIDE;
  return PICKER_LABELS.map((label) => [
    label,
    share * CORE[point.grade]![label] + (label === 'neither' ? 1 - share : 0),
  ]);
}
