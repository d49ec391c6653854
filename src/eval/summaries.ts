import type { Task } from '../core/progress.ts';
import type { Models } from '../minutes/minutes.ts';
import { draftPaperSummary, type PaperSummaryOptions } from '../minutes/paper.ts';
import type { MeetingCorpus, Summarized } from './corpora.ts';
import type { Case, System } from './predictions.ts';
import { rememberTraces } from './remembered.ts';
import type { Rival } from './report.ts';
import { rouge } from './rouge.ts';

export function summaryCases(meetings: readonly Summarized[]): Case[] {
  return meetings.map((meeting) => ({ meeting, reference: meeting.summary }));
}

/** Reconstruct before Summarize, unchecked, as the paper scores it. */
export async function reconstructBeforeSummarize(
  models: Models,
  options: PaperSummaryOptions,
  task: Task,
): Promise<System> {
  const summarizer = await models.summarizer(task);
  const { window, views, anchorRatio, aggregation, scorer = 'scaled-attention', damage, limits = {} } = options;
  const { fit = summarizer.card?.fit ?? 'buckets', plain = false } = options;
  const reconstructor = await models.reconstructor(task);
  const finder = await rememberTraces(reconstructor);
  const remembering = { summarizer: models.summarizer, reconstructor: async () => finder };
  const anchoring = [finder.fingerprint, window, views, anchorRatio, aggregation, scorer];
  return {
    identity: [
      summarizer.fingerprint,
      summarizer.generationWith(limits),
      summarizer.card?.usualMeeting,
      [limits, plain],
      fit,
      damage,
      anchoring,
    ],
    trainedOn: [...(summarizer.card?.meetings ?? []), ...reconstructor.trainedOn],
    predict: ({ meeting }, writing) => draftPaperSummary(meeting, options, remembering, writing),
  };
}

/** AMI's last letter is the phase of the design project, and ICSI's first three are the research group. */
const typeOf = (corpus: MeetingCorpus, id: string): string => (corpus === 'ami' ? id.slice(-1) : id.slice(0, 3));

/**
 * What ROUGE gives without reading the meeting, since meetings of one type have much the same summary: one fixed
 * training summary for each type, and what the system wrote for the next meeting of the same type.
 */
export function controls(
  corpus: MeetingCorpus,
  cases: readonly Case[],
  predictions: readonly string[],
  training: readonly Summarized[],
): Record<'fixed summary' | 'another meeting', Rival> {
  const types = cases.map(({ meeting }) => typeOf(corpus, meeting.id));
  const fixed = new Map(
    [...new Set(types)].map((type) => [
      type,
      mostTypical(training.filter(({ id }) => typeOf(corpus, id) === type).map(({ summary }) => summary)),
    ]),
  );
  const another = types.map((type, own) => {
    const others = [...types.keys()].filter((at) => at !== own && types[at] === type);
    const next = others.find((at) => at > own) ?? others[0];
    return next === undefined ? undefined : predictions[next];
  });
  return { 'fixed summary': types.map((type) => fixed.get(type)), 'another meeting': another };
}

/** The one with the best ROUGE-1 against the rest, which makes the control as hard to beat as it fairly can be. */
function mostTypical(summaries: readonly string[]): string | undefined {
  const totals = summaries.map(() => 0);
  for (const [first, summary] of summaries.entries()) {
    for (let second = 0; second < first; second++) {
      const { rouge1 } = rouge(summary, summaries[second]!);
      totals[first]! += rouge1;
      totals[second]! += rouge1;
    }
  }
  return summaries[totals.indexOf(Math.max(...totals))];
}
