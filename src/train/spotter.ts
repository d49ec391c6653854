import { loadMarked, type Mark, type MarkedSpeech } from '../eval/marks.ts';
import { loadOutcomes } from '../eval/outcomes.ts';
import { DIALOGUES, trainingFiles } from '../eval/passages.ts';
import { SPOTTER_LABELS } from '../evidence/spotter.ts';
import { mayCommit } from '../minutes/excerpts.ts';
import { checkerModel } from '../models/hub/known.ts';
import type { Recipe } from './recipe.ts';
import { type Labelled, taggerData, taggerModules } from './tagging.ts';

type Label = (typeof SPOTTER_LABELS)[number];

/** What a sentence counts towards each label. One in forty is marked, so those count for more. */
const WEIGHTS: Record<Mark | 'unmarked', [Label, number][]> = {
  unmarked: [['neither', 1]],
  noTask: [['neither', 2]],
  noDecision: [['neither', 2]],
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
const KEPT = { borderline: 0.45, soundsLikeOne: 0.2, plain: 0.08 };
/** Quick dialogue is rare in the public corpora, so it is seen more often. */
const DIALOGUE_CUTS = 6;
const VALIDATION_STRETCHES = 250;

/** DeBERTa learns which sentences take on work and which settle something, from the marks of passages and of whole meetings. */
export const spotter: Recipe = {
  base: checkerModel,
  defaults: { steps: 840, batch: 1, accumulate: 4, learningRate: 6e-4, validateEvery: 120, rank: 16 },

  options: ['meetings', 'corpora'],

  modules: taggerModules,

  async load(path, checkpoint, { seed, ...sources }) {
    const marked = (await Promise.all(trainingFiles(path).map((file) => loadMarked(path, file)))).flat();
    const whole = await loadOutcomes(sources, 'train');
    const passages = [...marked, ...whole].map(weighted);
    const held = [...(await loadMarked(path, 'val.jsonl')), ...(await loadOutcomes(sources, 'val'))].map(weighted);
    return {
      ...taggerData(checkpoint, SPOTTER_LABELS, { passages, held, stretches: VALIDATION_STRETCHES, seed }),
      description: `Drawn from ${marked.length} passages and ${whole.length} whole meetings with model-labelled sentences`,
    };
  },
};

function weighted({ source, meeting, marks }: MarkedSpeech): Labelled<Label> {
  return {
    source,
    meeting,
    ...(source === DIALOGUES && { cuts: DIALOGUE_CUTS }),
    weightsOf: ({ at }) => WEIGHTS[marks.get(at) ?? 'unmarked'],
    chanceOf(stretch) {
      const own = stretch.flatMap(({ at }) => marks.get(at) ?? []);
      if (own.includes('task') || own.includes('decision')) return 1;
      if (own.length > 0) return KEPT.borderline;
      return stretch.some(({ text }) => mayCommit(text, 'en')) ? KEPT.soundsLikeOne : KEPT.plain;
    },
  };
}
