import { keepAnchorRich } from '../condense/sentences.ts';
import { type Random, seededRandom } from '../core/random.ts';
import { loadOutcomes } from '../eval/outcomes.ts';
import { DIALOGUES, type Passage, trainingFiles, utterancesOf } from '../eval/passages.ts';
import type { PointedPassage } from '../eval/points.ts';
import { mayCommit, wordCount } from '../minutes/excerpts.ts';
import { loadAdapter } from '../models/adapter.ts';
import { ChatFormat } from '../models/chat.ts';
import { writerModel } from '../models/hub/known.ts';
import { llamaConfig, middleLayer } from '../models/llama.ts';
import { joinEmbeddings } from '../models/sequences.ts';
import { teacherFor } from '../models/teacher.ts';
import { Tokenizer } from '../models/tokenizer.ts';
import { cleanSentences, type Sentence } from '../transcript/clean.ts';
import { FORM_OPENING, filledForm, roleAfter } from '../writers/form.ts';
import { filledPoint, POINT_OPENING } from '../writers/point.ts';
import { MINUTES_INSTRUCTIONS, remarkRequest } from '../writers/prompts.ts';
import { readRater, saveRater } from '../writers/rater.ts';
import { filledRemark } from '../writers/remark.ts';
import { speechEmbeddings } from '../writers/speech.ts';
import type { Sample } from './batches.ts';
import { mixed } from './mix.ts';
import { namesIn, swapNames, withoutSpeakers } from './names.ts';
import type { Recipe } from './recipe.ts';
import { type Labelled, loadWorded, type Remark, remarksIn, shownPoint, shownRemark } from './wording.ts';

/** The upper layers, which get the adapter. The backward pass stops below them. */
const ADAPTED_SHARE = 5 / 9;
const VALIDATION_EXAMPLES = 64;
type Weights = Record<ReturnType<typeof roleAfter>, number>;
/** The few tokens that say whether there is an item, and whose it is, decide more than all its wording. A remark's reply is short. */
const WEIGHT: Record<'passage' | 'remark' | 'borderline' | 'point', Weights> = {
  passage: { title: 0.5, choice: 3, wording: 1 },
  remark: { title: 1, choice: 6, wording: 2 },
  borderline: { title: 1, choice: 0, wording: 2 },
  point: { title: 4, choice: 1, wording: 2 },
};
/** There are more labels than a run can see. This is each kind's share of what it does see. */
const MIX = {
  correction: 0.02,
  task: 0.29,
  noTask: 0.07,
  decision: 0.25,
  maybeDecision: 0.01,
  noDecision: 0.06,
  point: 0.17,
  problem: 0.08,
  passage: 0.05,
};
/** Quick dialogue is rare in the public corpora, so within each kind it counts as this many of them. */
const CORPUS_WEIGHTS = { [DIALOGUES]: 10 };
type Kind = keyof typeof MIX;
type Candidate = { kind: Kind; source: string; sample(): Sample };
/** The share of passages that lose their speaker labels. */
const UNLABELLED = 0.08;
/** The shares of its words that a passage is cut to, one drawn for each. */
const SHARES = [0.55, 0.7, 0.8, 1];

/** The instruction model learns to fill the form of minutes from labelled passages, and to word single remarks and points. */
export const writer: Recipe = {
  base: writerModel,
  defaults: { steps: 300, batch: 1, accumulate: 4, learningRate: 5e-4, validateEvery: 100, rank: 8 },

  options: ['meetings', 'corpora'],

  modules(checkpoint) {
    const layers = llamaConfig(checkpoint).num_hidden_layers;
    const parts = ['self_attn.q_proj', 'self_attn.v_proj', 'self_attn.o_proj', 'mlp.up_proj', 'mlp.down_proj'];
    const adapted = Array.from({ length: layers }, (_, layer) => layer).slice(-Math.round(layers * ADAPTED_SHARE));
    return adapted.flatMap((layer) => parts.map((part) => `model.layers.${layer}.${part}`));
  },

  inheritance(folder, start, checkpoint) {
    const rater = readRater(folder, start);
    if (!rater) return undefined;
    const probed = middleLayer(llamaConfig(checkpoint));
    return {
      isFrozen: (name) => Number(name.match(/\.layers\.(\d+)\./)![1]) <= probed,
      save: (out) => saveRater(out, rater, loadAdapter(out).fingerprint, rater.card),
    };
  },

  async load(path, checkpoint, { seed, examples, ...sources }) {
    const [labelled, held] = await Promise.all([
      loadWorded(path, trainingFiles(path)),
      loadWorded(path, ['val.jsonl']),
    ]);
    const [whole, wholeHeld] = [await loadOutcomes(sources, 'train'), await loadOutcomes(sources, 'val')];
    labelled.remarks.push(...whole.flatMap(remarksIn));
    held.remarks.push(...wholeHeld.flatMap(remarksIn));
    const tokenizer = new Tokenizer(checkpoint);
    const chat = new ChatFormat(checkpoint, tokenizer);
    const { embed } = teacherFor(checkpoint);
    const { before, after } = chat.frame(MINUTES_INSTRUCTIONS);
    const sample = (sentences: readonly Sentence[], request: string, reply: string, weight: Weights): Sample => ({
      length: wordCount(sentences),
      build() {
        const target = tokenizer.encode(reply.slice(FORM_OPENING.length));
        const given = reply.startsWith(POINT_OPENING) ? tokenizer.encode(POINT_OPENING.slice(FORM_OPENING.length)) : [];
        const closing = embed([...tokenizer.encode(request), ...after]);
        return {
          source: joinEmbeddings([speechEmbeddings({ sentences }, { tokenizer, embed }), closing]),
          target,
          weights: target.map((_, at) =>
            at < given.length ? 0 : weight[roleAfter(tokenizer.decode(target.slice(0, at)))],
          ),
        };
      },
    });
    const pool = [...new Set(labelled.passages.flatMap(namesIn))];
    const samples = ({ passages, remarks, pointed }: Labelled, count: number, random: Random): Sample[] => {
      const ofPassage = (original: Passage): Candidate => ({
        kind: 'passage',
        source: original.source,
        sample() {
          const passage = random() < UNLABELLED ? withoutSpeakers(original) : swapNames(original, pool, random);
          const form = filledForm({ title: passage.topic, items: passage.items });
          return sample(thinned(passage, random), '', form, WEIGHT.passage);
        },
      });
      const ofRemark = (remark: Remark): Candidate => ({
        kind: kindOf(remark),
        source: remark.passage.source,
        sample() {
          const { excerpt, kind, subject, line, taking } = shownRemark(remark, pool, random);
          const request = remarkRequest(kind, excerpt.remark!);
          const weight = WEIGHT[remark.mark === 'maybeDecision' ? 'borderline' : 'remark'];
          return sample(excerpt.sentences, request, filledRemark(kind, subject, line, taking), weight);
        },
      });
      const ofPoints = (source: PointedPassage): Candidate[] =>
        source.points.map((point) => ({
          kind: point.draft !== undefined ? 'correction' : point.kind === 'problem' ? 'problem' : 'point',
          source: source.passage.source,
          sample() {
            const { excerpt, line } = shownPoint(source, point, random() < UNLABELLED ? undefined : pool, random);
            const reply = filledPoint(point.grade, point.kind, line);
            return sample(excerpt.sentences, remarkRequest('note', excerpt.remark!), reply, WEIGHT.point);
          },
        }));
      const candidates = [...passages.map(ofPassage), ...remarks.map(ofRemark), ...pointed.flatMap(ofPoints)];
      return mixed(candidates, MIX, count, random, CORPUS_WEIGHTS).map((candidate) => candidate.sample());
    };
    // One fixed draw, so that the losses of runs with different seeds compare.
    const validation = samples(held, VALIDATION_EXAMPLES, seededRandom(0)).map(({ length, build }): Sample => {
      const built = build();
      return { length, build: () => built };
    });
    const { passages, remarks, pointed } = labelled;
    return {
      training: samples(labelled, examples, seededRandom(seed)),
      validation,
      activation: { prefix: before, invocation: tokenizer.encode(FORM_OPENING) },
      description: `Drawn from ${passages.length} model-labelled passages, whole and condensed, ${remarks.length} remarks and ${pointed.flatMap(({ points }) => points).length} points, with names swapped`,
      meetings: [
        ...new Set(
          [...passages, ...[...remarks, ...pointed].map(({ passage }) => passage)].map(({ source }) => source),
        ),
      ].sort(),
    };
  },
};

function kindOf({ kind, line, mark, draft }: Remark): Kind {
  if (draft !== undefined) return 'correction';
  if (mark === 'maybeDecision') return mark;
  if (kind === 'action') return line === null ? 'noTask' : 'task';
  return line === null ? 'noDecision' : 'decision';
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
