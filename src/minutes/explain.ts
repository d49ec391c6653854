import { assignBuckets, type Span } from '../condense/buckets.ts';
import { anchorsFrom } from '../condense/reconstructor.ts';
import { SCORERS, type Scorer, scoreWindows } from '../condense/scorers.ts';
import { type MeetingTokens, tokenizeMeeting, type Window, windowsOf } from '../condense/windows.ts';
import type { Task } from '../core/progress.ts';
import type { Transcript } from '../core/types.ts';
import type { Tokenizer } from '../models/tokenizer.ts';
import type { Relevance } from '../relevance/ranker.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { detectLanguage, languageName } from '../transcript/language.ts';
import type { Models } from './minutes.ts';
import type { ExplainSettings } from './options.ts';

/** What the models make of a meeting, token by token. */
export type Explanation = {
  transcript: Transcript;
  warnings: string[];
  /** The cleaned speech as the reconstructor read it. A character that takes several tokens is in the last of them. */
  tokens: string[];
  /** Each sentence's tokens, its speaker's label among them. A sentence of one word is not read, and has none. */
  sentences: (Span & { utterance: number; text: string })[];
  /** A score for each token, and the tokens that it makes anchors, strongest first. */
  scorers: { scorer: Scorer; scores: number[]; anchors: number[] }[];
  /** Around the anchors of scaled attention. */
  buckets: Span[];
  relevance: (Relevance & { question: string }) | null;
};

export async function explainMeeting(
  { transcript, settings }: { transcript: Transcript; settings: ExplainSettings },
  models: Pick<Models, 'reconstructor' | 'ranker'>,
  task: Task = {},
): Promise<Explanation> {
  const { question, buckets, ...options } = settings;
  const language = await detectLanguage(transcript.utterances);
  const sentences = cleanSentences(transcript.utterances, language);
  let relevance: Explanation['relevance'] = null;
  if (question !== undefined) {
    const index = await (await models.ranker(task)).index(transcript.utterances, language, task);
    relevance = { question, ...(await index.relevance(question)) };
  }

  const { tokenizer, retracer } = await models.reconstructor(task);
  const meeting = tokenizeMeeting(sentences, tokenizer);
  // Token loss needs every view, and the other scorers reuse that one pass.
  const everyWindow = windowsOf(meeting, options.window);
  const traces = await retracer.trace(meeting, everyWindow, task);
  const traceByEnd = new Map(everyWindow.map(({ end }, at) => [end, traces[at]!]));
  const windows = windowsOf(meeting, options.window, options.views);
  const scorers: Explanation['scorers'] = [];
  for (const scorer of SCORERS) {
    const scores = await scoreWindows(scorer, meeting, windows, options.window, async (some) =>
      some.map(({ end }) => traceByEnd.get(end)!),
    );
    scorers.push({
      scorer,
      scores: meanOverViews(meeting, windows, scorer === 'token-loss' ? scores : scores.map(onOneScale)),
      anchors: anchorsFrom(meeting, windows, scores, options),
    });
  }

  const spans = new Map(
    meeting.sentences.map((at, run) => [at, { start: meeting.starts[run]!, end: meeting.starts[run + 1]! }]),
  );
  return {
    transcript,
    warnings:
      language === 'en'
        ? []
        : [`The reconstructor knows only English, so its scores mean little in ${languageName(language)}.`],
    tokens: spell(meeting.ids, tokenizer),
    sentences: sentences.map(({ utterance, words }, at) => ({
      utterance,
      text: words.join(' '),
      ...(spans.get(at) ?? { start: 0, end: 0 }),
    })),
    scorers,
    buckets: assignBuckets(meeting.ids.length, scorers[0]!.anchors, buckets),
    relevance,
  };
}

/** Attention sums to one over a window, so unscaled, every token of a short window would look important. */
function onOneScale(scores: Float32Array): Float32Array {
  const typical = scores.reduce((total, score) => total + Math.abs(score), 0) / scores.length || 1;
  return scores.map((score) => score / typical);
}

function meanOverViews({ ids }: MeetingTokens, windows: readonly Window[], scores: readonly Float32Array[]): number[] {
  const given = ids.map((): number[] => []);
  for (const [index, { start }] of windows.entries()) {
    for (const [at, score] of scores[index]!.entries()) given[start + at]!.push(score);
  }
  return given.map((all) => all.reduce((total, score) => total + score) / all.length);
}

/** A token can end inside a character, and is then spelled together with the next. */
function spell(ids: readonly number[], tokenizer: Pick<Tokenizer, 'decode'>): string[] {
  let pending: number[] = [];
  return ids.map((id, at) => {
    pending.push(id);
    const text = tokenizer.decode(pending);
    if (text.endsWith('\ufffd') && at < ids.length - 1) return '';
    pending = [];
    return text;
  });
}
