import { join } from 'node:path';
import { keepAnchorRich } from '../condense/sentences.ts';
import { type Random, seededRandom, shuffled } from '../core/random.ts';
import { isReal, loadPassages, type Passage, utterancesOf } from '../eval/passages.ts';
import { mayCommit, wordCount } from '../minutes/excerpts.ts';
import { ChatFormat } from '../models/chat.ts';
import { writerModel } from '../models/hub/known.ts';
import { llamaConfig } from '../models/llama.ts';
import { joinEmbeddings } from '../models/sequences.ts';
import { type Example, teacherFor } from '../models/teacher.ts';
import { Tokenizer } from '../models/tokenizer.ts';
import { cleanSentences, type Sentence } from '../transcript/clean.ts';
import { FORM_OPENING, filledForm, roleAfter, steeredPart } from '../writers/form.ts';
import { MINUTES_INSTRUCTIONS } from '../writers/prompts.ts';
import { speechEmbeddings } from '../writers/speech.ts';
import type { Sample } from './batches.ts';
import { cropped } from './crops.ts';
import { namesIn, swapNames } from './names.ts';
import type { Recipe } from './recipe.ts';

/** The upper layers, which get the adapter. The backward pass stops below them. */
const ADAPTED_SHARE = 5 / 9;
const VALIDATION_PASSAGES = 16;
/** A smaller set has no passage to spare. */
const PLENTY = 1000;
/** The few tokens that say whether there is an item, and whose it is, decide more than all its wording. */
const WEIGHT = { title: 0.5, choice: 5, wording: 1 };
/** A passage of more words than this is usually cropped. */
const CROPPING = { from: 250, share: 0.8 };
/** The shares of its words that a passage is cut to, one drawn for each. */
const SHARES = [0.55, 0.7, 0.8, 1];

/** The instruction model learns to fill the form of minutes from labelled passages: `train.jsonl` and `val.jsonl`. */
export const writer: Recipe = {
  base: writerModel,
  defaults: { steps: 125, batch: 1, accumulate: 2, learningRate: 4e-4, validateEvery: 125, rank: 8 },

  modules(checkpoint) {
    const layers = llamaConfig(checkpoint).num_hidden_layers;
    const parts = ['self_attn.q_proj', 'self_attn.v_proj', 'self_attn.o_proj', 'mlp.up_proj', 'mlp.down_proj'];
    const adapted = Array.from({ length: layers }, (_, layer) => layer).slice(-Math.round(layers * ADAPTED_SHARE));
    return adapted.flatMap((layer) => parts.map((part) => `model.layers.${layer}.${part}`));
  },

  async load(path, checkpoint, { seed }) {
    const random = seededRandom(seed);
    const [labelled, held] = await Promise.all([
      loadPassages(join(path, 'train.jsonl')),
      loadPassages(join(path, 'val.jsonl')),
    ]);
    const tokenizer = new Tokenizer(checkpoint);
    const chat = new ChatFormat(checkpoint, tokenizer);
    const { embed } = teacherFor(checkpoint);
    const { before, after } = chat.frame(MINUTES_INSTRUCTIONS);
    const invocation = tokenizer.encode(FORM_OPENING);
    const example = ({ topic, items }: Passage, sentences: Sentence[], weight = WEIGHT): Example => {
      const target = tokenizer.encode(steeredPart(filledForm({ title: topic, items })));
      return {
        source: joinEmbeddings([speechEmbeddings({ sentences }, { tokenizer, embed }), embed(after)]),
        target,
        weights: target.map((_, at) => weight[roleAfter(tokenizer.decode(target.slice(0, at)))]),
      };
    };
    const crop = (passage: Passage, draw: Random): Sample => {
      const part = cropped(passage, draw);
      const sentences = cleanSentences(utterancesOf(part));
      // The topic is that of the whole passage.
      return { length: wordCount(sentences), build: () => example(part, sentences, { ...WEIGHT, title: 0 }) };
    };

    const pool = [...new Set(labelled.flatMap(namesIn))];
    const isPlenty = labelled.length >= PLENTY;
    const passages = labelled.filter((passage) => !isPlenty || random() < shareDrawn(passage));
    const training = passages.map((original): Sample => {
      const passage = swapNames(original, pool, random);
      const words = wordCount(cleanSentences(utterancesOf(passage)));
      if (words > CROPPING.from && random() < CROPPING.share) return crop(passage, random);
      const sentences = thinned(passage, random);
      return { length: wordCount(sentences), build: () => example(passage, sentences) };
    });
    // One fixed draw, so that the losses of runs with different seeds compare.
    const validation = shuffled(held, seededRandom(0))
      .slice(0, VALIDATION_PASSAGES)
      .map((passage): Sample => {
        const { length, build } = crop(passage, seededRandom(0));
        const built = build();
        return { length, build: () => built };
      });
    return {
      training,
      validation,
      activation: { prefix: before, invocation },
      description: `Drawn from ${passages.length} model-labelled passages, whole, condensed and cropped, with names swapped`,
      meetings: [...new Set(passages.map(({ source }) => source))].sort(),
    };
  },
};

/** Staged and parliamentary meetings are least like users' calls, and model-written ones are too easy. */
function shareDrawn(passage: Passage): number {
  if (!isReal(passage)) return 0.45;
  const hasTask = passage.items.some(({ kind }) => kind === 'decision' || kind === 'action');
  return hasTask ? 1 : passage.source.startsWith('qmsum') ? 0.25 : 0.75;
}

/** Condenses around random anchors but keeps every line of proof: a label without its proof would teach invention. */
function thinned(passage: Passage, random: Random): Sentence[] {
  const sentences = cleanSentences(utterancesOf(passage));
  const proof = new Set(passage.items.flatMap(({ lines }) => lines));
  const anchors = sentences.flatMap(({ words }, sentence) =>
    words.flatMap((_, word) => (random() < 0.1 ? [{ sentence, word }] : [])),
  );
  const budget = SHARES[Math.floor(random() * SHARES.length)]! * wordCount(sentences);
  return keepAnchorRich(
    sentences,
    anchors,
    budget,
    (sentence) => proof.has(sentence.utterance) || mayCommit(sentence.words.join(' '), 'en'),
  );
}
