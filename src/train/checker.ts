import { seededRandom, shuffled } from '../core/random.ts';
import { type JudgedClaim, loadClaims } from '../eval/claims.ts';
import { trainingFiles } from '../eval/passages.ts';
import { type JudgedPair, loadPairs } from '../eval/repeats.ts';
import { type Question, repeatQuestion, worthQuestion } from '../evidence/meaning.ts';
import { debertaConfig, debertaEmbedder, debertaModules } from '../models/deberta.ts';
import { pairTokenizer } from '../models/entailment.ts';
import { checkerModel } from '../models/hub/known.ts';
import type { Sample } from './batches.ts';
import type { Recipe } from './recipe.ts';

const ADAPTED_SHARE = 2 / 3;
const VALIDATION_CLAIMS = 100;
/** What a note's worth counts in the loss, beside its truth. */
const WORTH_WEIGHT = 0.6;
/** How far a line counts as a repeat of one that tells only a part of it. */
const PARTLY = 0.4;
const VALIDATION_PAIRS = 50;

/** DeBERTa learns which sentences of minutes their speech bears out, which notes are worth having, and which lines repeat others. */
export const checker: Recipe = {
  base: checkerModel,
  defaults: { steps: 600, batch: 1, accumulate: 8, learningRate: 5e-4, validateEvery: 150, rank: 16 },

  modules: (checkpoint) => debertaModules(debertaConfig(checkpoint).num_hidden_layers, ADAPTED_SHARE),

  async load(path, checkpoint) {
    const claims = (await Promise.all(trainingFiles(path).map((file) => loadClaims(path, file)))).flat();
    const [tokenize, embed] = [pairTokenizer(checkpoint), debertaEmbedder(checkpoint)];
    const { entailment, neutral = Number(entailment === 0) } = debertaConfig(checkpoint).label2id;
    const opening = { start: 0, end: 1 };
    /** `share` is how far the answer is yes. */
    const sample = (question: Question, share: number, weight = 1): Sample => {
      const tokens = tokenize(...question);
      return {
        length: tokens.length,
        build: () => ({
          source: embed(tokens),
          spans: [opening, opening],
          target: [entailment, neutral],
          weights: [weight * share, weight * (1 - share)],
        }),
      };
    };
    const ofTruth = ({ question, isTrue }: JudgedClaim): Sample => sample(question, Number(isTrue));
    const ofWorth = ({ text, worth }: JudgedClaim): Sample[] =>
      worth === undefined ? [] : [sample(worthQuestion(text), worth / 2, WORTH_WEIGHT)];
    const ofPair = ({ a, b, keep }: JudgedPair): Sample[] => {
      const shareOf = (line: 'a' | 'b'): number => (keep === 'both' ? 0 : keep === line ? PARTLY : 1);
      return [sample(repeatQuestion(a, b), shareOf('b')), sample(repeatQuestion(b, a), shareOf('a'))];
    };
    const [pairs, heldPairs] = [await loadPairs(path, 'train'), await loadPairs(path, 'val')];
    const held = shuffled(await loadClaims(path, 'val.jsonl'), seededRandom(0)).slice(0, VALIDATION_CLAIMS);
    return {
      training: [...claims.map(ofTruth), ...claims.flatMap(ofWorth), ...pairs.flatMap(ofPair)],
      validation: [...held.map(ofTruth), ...heldPairs.slice(0, VALIDATION_PAIRS).flatMap(ofPair)],
      description: `${claims.length} model-labelled sentences of minutes and ${pairs.length} pairs`,
      meetings: [...new Set([...claims, ...pairs].map(({ source }) => source))].sort(),
    };
  },
};
