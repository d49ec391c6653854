import { loadMarked, type Mark, type MarkedSpeech } from '../eval/marks.ts';
import { loadOutcomes } from '../eval/outcomes.ts';
import { trainingFiles } from '../eval/passages.ts';
import { SPOTTER_LABELS } from '../evidence/spotter.ts';
import { mayCommit } from '../minutes/excerpts.ts';
import { checkerModel } from '../models/hub/known.ts';
import { corpusOf } from './mix.ts';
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
/** A corpus with more sentences of tasks than this is thinned to as many, so that its manner of speech does not prevail. Decisions are too few to thin. */
const MOST_TASKS = 1000;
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
    const passages = balanced([...marked, ...whole]);
    const held = balanced([...(await loadMarked(path, 'val.jsonl')), ...(await loadOutcomes(sources, 'val'))]);
    return {
      ...taggerData(checkpoint, SPOTTER_LABELS, { passages, held, stretches: VALIDATION_STRETCHES, seed }),
      description: `Drawn from ${marked.length} passages and ${whole.length} whole meetings with model-labelled sentences`,
    };
  },
};

function balanced(speech: readonly MarkedSpeech[]): Labelled<Label>[] {
  const tasks = new Map<string, number>();
  for (const { source, marks } of speech) {
    const own = [...marks.values()].filter((mark) => mark === 'task').length;
    tasks.set(corpusOf(source), (tasks.get(corpusOf(source)) ?? 0) + own);
  }
  return speech.map((marked) => weighted(marked, Math.min(1, MOST_TASKS / tasks.get(corpusOf(marked.source))!)));
}

function weighted({ source, meeting, marks }: MarkedSpeech, share: number): Labelled<Label> {
  return {
    source,
    meeting,
    weightsOf: ({ at }) => WEIGHTS[marks.get(at) ?? 'unmarked'],
    chanceOf(stretch) {
      const own = stretch.flatMap(({ at }) => marks.get(at) ?? []);
      if (own.includes('decision')) return 1;
      if (own.length > 0) return share * (own.includes('task') ? 1 : KEPT.borderline);
      return share * (stretch.some(({ text }) => mayCommit(text, 'en')) ? KEPT.soundsLikeOne : KEPT.plain);
    },
  };
}
