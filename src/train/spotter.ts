import { loadMarked, type Mark, type MarkedPassage } from '../eval/marks.ts';
import { trainingFiles } from '../eval/passages.ts';
import { SPOTTER_LABELS } from '../evidence/spotter.ts';
import { mayCommit } from '../minutes/excerpts.ts';
import { checkerModel } from '../models/hub/known.ts';
import type { Recipe } from './recipe.ts';
import { type Labelled, taggerData, taggerModules } from './tagging.ts';

type Label = (typeof SPOTTER_LABELS)[number];

/** What a sentence counts towards each label. One in forty is marked, so those count for more. */
const WEIGHTS: Record<Mark | 'unmarked', [Label, number][]> = {
  unmarked: [['neither', 1]],
  task: [['task', 3]],
  decision: [['decision', 3]],
  maybeTask: [
    ['task', 0.4],
    ['neither', 0.8],
  ],
  maybeDecision: [
    ['decision', 0.5],
    ['neither', 0.7],
  ],
};
/** The chance that a stretch with no sure mark is trained on. */
const KEPT = { borderline: 0.6, soundsLikeOne: 0.3, plain: 0.1 };
const VALIDATION_STRETCHES = 100;

/** DeBERTa learns which sentences take on work and which settle something, from the marks of labelled passages. */
export const spotter: Recipe = {
  base: checkerModel,
  defaults: { steps: 840, batch: 1, accumulate: 4, learningRate: 6e-4, validateEvery: 120, rank: 16 },

  modules: taggerModules,

  async load(path, checkpoint, { seed }) {
    const labelled = async (file: string): Promise<Labelled<Label>[]> =>
      (await loadMarked(path, file)).map(({ source, meeting, marks }) => ({
        source,
        meeting,
        weightsOf: ({ text }) => WEIGHTS[marks.get(text) ?? 'unmarked'],
        chanceOf: (read) => chanceOf(read, marks),
      }));
    const [passages, held] = [
      (await Promise.all(trainingFiles(path).map(labelled))).flat(),
      await labelled('val.jsonl'),
    ];
    return {
      ...taggerData(checkpoint, SPOTTER_LABELS, { passages, held, stretches: VALIDATION_STRETCHES, seed }),
      description: `Drawn from ${passages.length} passages with model-labelled sentences`,
    };
  },
};

function chanceOf(stretch: readonly { text: string }[], marks: MarkedPassage['marks']): number {
  const own = stretch.flatMap(({ text }) => marks.get(text) ?? []);
  if (own.includes('task') || own.includes('decision')) return 1;
  if (own.length > 0) return KEPT.borderline;
  return stretch.some(({ text }) => mayCommit(text, 'en')) ? KEPT.soundsLikeOne : KEPT.plain;
}
