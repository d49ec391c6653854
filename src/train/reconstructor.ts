import { reconstruction } from '../condense/retrace.ts';
import { DEFAULT_WINDOW, tokenizeMeeting, windowsOf } from '../condense/windows.ts';
import { seededRandom, shuffled } from '../core/random.ts';
import { isCorpora, loadFolder, loadJointTraining, type Meeting } from '../eval/corpora.ts';
import { bartConfig } from '../models/bart.ts';
import { reconstructorModel } from '../models/hub/known.ts';
import { bartTeacher } from '../models/teacher.ts';
import { Tokenizer } from '../models/tokenizer.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { bartModules } from './bart.ts';
import type { Sample } from './batches.ts';
import type { Recipe } from './recipe.ts';

const HELD_OUT_SHARE = 0.05;
const VALIDATION_WINDOWS = 96;

/** BART learns to write each sentence of a meeting from those before it. No labels are needed. */
export const reconstructor: Recipe = {
  base: reconstructorModel,
  defaults: { steps: 300, batch: 8, accumulate: 1, learningRate: 1e-3, validateEvery: 100, rank: 16 },

  // Contexts are eight times as long as responses, so most of the backward pass is saved by freezing the lower encoder.
  modules: (checkpoint) => bartModules(checkpoint, 1 / 3),

  async load(path, checkpoint, { seed }) {
    const random = seededRandom(seed);
    const meetings = shuffled(await (isCorpora(path) ? loadJointTraining(path) : loadFolder(path)), random);
    const heldOut = meetings.splice(0, Math.ceil(meetings.length * HELD_OUT_SHARE));
    const [config, { embed }, tokenizer] = [bartConfig(checkpoint), bartTeacher(checkpoint), new Tokenizer(checkpoint)];
    const samples = ({ utterances }: Meeting): Sample[] => {
      const meeting = tokenizeMeeting(cleanSentences(utterances), tokenizer);
      const { ids } = meeting;
      return windowsOf(meeting, DEFAULT_WINDOW).map((window) => ({
        length: window.end - window.start,
        build() {
          const { source, target } = reconstruction(config, ids, window);
          return { source: embed(source), target };
        },
      }));
    };
    const training = meetings.flatMap(samples);
    return {
      training,
      validation: shuffled(heldOut.flatMap(samples), random).slice(0, VALIDATION_WINDOWS),
      description: `Drawn from ${training.length} windows of ${meetings.length} meetings, without labels`,
      meetings: meetings.map(({ id }) => id).sort(),
    };
  },
};
