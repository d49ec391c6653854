import { trainingFiles } from '../eval/passages.ts';
import { loadPoints, type Point, pointAt } from '../eval/points.ts';
import { PICKER_LABELS } from '../evidence/picker.ts';
import { checkerModel } from '../models/hub/known.ts';
import type { Recipe } from './recipe.ts';
import { type Labelled, taggerData, taggerModules } from './tagging.ts';

type Label = (typeof PICKER_LABELS)[number];

/** What the core sentence of a point counts towards each label, by its grade. */
const CORE = [
  { major: 0, neither: 1.5, minor: 0 },
  { major: 0, neither: 0.5, minor: 1 },
  { major: 0.6, neither: 0, minor: 1.4 },
  { major: 2.5, neither: 0, minor: 0 },
];
/** The point's other sentences count this share of that, and the rest as ordinary ones. */
const BESIDE = 0.25;
const VALIDATION_STRETCHES = 150;

/** DeBERTa learns which sentences make a point, and how much it matters, from the points of labelled passages. */
export const picker: Recipe = {
  base: checkerModel,
  defaults: { steps: 1200, batch: 1, accumulate: 4, learningRate: 6e-4, validateEvery: 200, rank: 16 },

  modules: taggerModules,

  async load(path, checkpoint, { seed }) {
    const labelled = async (files: string[]): Promise<Labelled<Label>[]> =>
      (await loadPoints(path, files)).map(({ passage: { source }, meeting, points }) => ({
        source,
        meeting,
        weightsOf: ({ at }) => weightsAt(points, at),
      }));
    const [passages, held] = [await labelled(trainingFiles(path)), await labelled(['val.jsonl'])];
    return {
      ...taggerData(checkpoint, PICKER_LABELS, { passages, held, stretches: VALIDATION_STRETCHES, seed }),
      description: `Drawn from ${passages.length} passages with model-labelled points`,
    };
  },
};

function weightsAt(points: readonly Point[], at: number): [Label, number][] {
  const point = pointAt(points, at);
  if (!point) return [['neither', 1]];
  const share = point.at === at ? 1 : BESIDE;
  return PICKER_LABELS.map((label) => [
    label,
    share * CORE[point.grade]![label] + (label === 'neither' ? 1 - share : 0),
  ]);
}
