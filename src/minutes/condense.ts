import type { Place } from '../condense/windows.ts';
import { InputError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import type { Language, Transcript } from '../core/types.ts';
import { type Cue, cuePattern } from '../evidence/cues.ts';
import { relevantStretches } from '../relevance/stretches.ts';
import { cleanSentences, type Sentence } from '../transcript/clean.ts';
import { detectLanguage } from '../transcript/language.ts';
import { plainSpeech } from '../transcript/terms.ts';
import { type Choice, countTokens, digestText, fitToTokens, TOKENIZER } from './digest.ts';
import { mayCommit } from './excerpts.ts';
import type { Models } from './minutes.ts';
import { type CondenseSettings, minutesSettings } from './options.ts';
import { worthOf } from './worth.ts';

export type Condensed = {
  /** The speech that was kept, in order, with speakers and times. `…` stands for what was left out. */
  text: string;
  /** The length of `text`, which is never over the budget. */
  tokens: number;
  /** What `tokens` is counted in. */
  tokenizer: typeof TOKENIZER;
  /** The indexes of the transcript's utterances that `text` draws on. */
  utterances: number[];
};

/** The meeting's own words, cut to a budget. A meeting that fits needs no model. */
export async function condenseMeeting(
  { transcript: { utterances }, settings: { tokens, query } }: { transcript: Transcript; settings: CondenseSettings },
  models: Pick<Models, 'reconstructor' | 'ranker'>,
  task: Task = {},
): Promise<Condensed> {
  const language = await detectLanguage(utterances);
  const sentences = cleanSentences(utterances, language);

  const choice = async (): Promise<Choice> => {
    if (query !== undefined) {
      const index = await (await models.ranker(task)).index(utterances, language, task);
      return byRelevance(sentences, (await index.relevance(query)).rank);
    }
    // The reconstructor knows only English.
    const reconstructor = language === 'en' ? await models.reconstructor(task) : undefined;
    const anchors = (await reconstructor?.anchors(sentences, minutesSettings({}), task)) ?? [];
    return byWorth(sentences, anchors, language);
  };

  const whole = [...sentences.keys()];
  const fits = countTokens(digestText(utterances, sentences, whole)) <= tokens;
  const kept = fits ? whole : fitToTokens(utterances, sentences, await choice(), tokens);
  if (kept.length === 0 && !fits) {
    throw new InputError(`A budget of ${tokens} tokens is too small for a sentence with its speaker and time.`);
  }
  const text = digestText(utterances, sentences, kept);
  const drawnOn = new Set(kept.map((at) => sentences[at]!.utterance));
  return { text, tokens: countTokens(text), tokenizer: TOKENIZER, utterances: [...drawnOn] };
}

function byRelevance(sentences: readonly Sentence[], rankOfUtterance: readonly number[]): Choice {
  const lengths = sentences.map(({ words }) => words.length);
  const rank = sentences.map(({ utterance }) => rankOfUtterance[utterance]!);
  return (budget) =>
    relevantStretches(lengths, rank, budget).flatMap(({ start, end }) =>
      Array.from({ length: end - start }, (_, step) => start + step),
    );
}

export function byWorth(sentences: readonly Sentence[], anchors: readonly Place[], language: Language): Choice {
  return byScore(sentences, worthOf(sentences, anchors, language), repliesOf(sentences, language));
}

/** Takes the sentences with the highest scores that fit, each together with its `replies` or not at all. */
export function byScore(
  sentences: readonly Sentence[],
  scores: readonly number[],
  replies: readonly number[][] = [],
): Choice {
  const order = [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!);
  return (budget) => {
    const kept = new Set<number>();
    let left = budget;
    for (const best of order) {
      const added = [best, ...(replies[best] ?? [])].filter((at) => !kept.has(at));
      const words = added.reduce((total, at) => total + sentences[at]!.words.length, 0);
      if (words > left) continue;
      for (const at of added) kept.add(at);
      left -= words;
    }
    return [...kept].sort((a, b) => a - b);
  };
}

/** How many sentences the speaker may add before another's reply no longer answers the first. */
const REPLY_REACH = 2;

/** For each sentence, the reply without which it would mislead: a proposal without its "No" reads as agreed. */
function repliesOf(sentences: readonly Sentence[], language: Language): number[][] {
  const plain = sentences.map(({ words }) => plainSpeech(words.join(' '), language));
  const says = (at: number, cue: Cue): boolean => cuePattern(cue, language).test(plain[at]!);
  return sentences.map((sentence, at) => {
    const next = sentences.slice(at + 1, at + 1 + REPLY_REACH);
    const step = next.findIndex(({ speaker }) => speaker === null || speaker !== sentence.speaker);
    if (step < 0) return [];
    const reply = at + 1 + step;
    const invites = plain[at]!.endsWith('?') || says(at, 'request');
    const matters = says(reply, 'refuse')
      ? invites || step === 0 || mayCommit(sentence.words.join(' '), language)
      : invites && (says(reply, 'accept') || says(reply, 'promise'));
    // What lies between is kept too, since the reply may be to that.
    return matters ? Array.from({ length: step + 1 }, (_, offset) => at + 1 + offset) : [];
  });
}
