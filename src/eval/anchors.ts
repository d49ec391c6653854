import { chooseAnchors } from '../condense/anchors.ts';
import type { AnchorOptions, Reconstructor } from '../condense/reconstructor.ts';
import { tokenizeMeeting, windowsOf } from '../condense/windows.ts';
import { InputError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import { cleanSentences } from '../transcript/clean.ts';
import type { AmiMeeting } from './corpora.ts';

/**
 * How many times more often than a random token an anchor falls in an utterance of the human extractive summary.
 * Random tokens are drawn from those that could be anchors. One retrace also serves a half and a quarter of the views.
 */
export async function evaluateAnchors(
  meetings: readonly AmiMeeting[],
  { tokenizer, retracer, trainedOn }: Reconstructor,
  { window, views, anchorRatio }: Omit<AnchorOptions, 'aggregation'>,
  { signal, onProgress }: Task = {},
): Promise<Record<string, number>> {
  const seen = meetings.find(({ id }) => trainedOn.includes(id));
  if (seen) throw new InputError(`The reconstructor was trained on ${seen.id}, so it cannot be scored on it.`);
  const tallies = new Map<string, { hits: number; expected: number }>();

  for (const [done, { utterances, extractive }] of meetings.entries()) {
    onProgress?.({ stage: 'Retracing meetings', done, total: meetings.length });
    const sentences = cleanSentences(utterances);
    const meeting = tokenizeMeeting(sentences, tokenizer);
    const sentenceAt = (token: number) => sentences[meeting.places[token]!.sentence]!;
    const hits = (tokens: number[]): number =>
      tokens.filter((token) => extractive.has(sentenceAt(token).utterance)).length;
    const eligible = meeting.places.flatMap((place, token) => (place ? [token] : []));
    const tally = (name: string, tokens: number[]): void => {
      const sums = tallies.get(name) ?? { hits: 0, expected: 0 };
      tallies.set(name, {
        hits: sums.hits + hits(tokens),
        expected: sums.expected + (tokens.length * hits(eligible)) / eligible.length,
      });
    };

    const windows = windowsOf(meeting, window, views);
    const scores = await retracer.retrace(meeting, windows, { signal });
    for (let stride = 1; views % stride === 0; stride *= 2) {
      const used = (_: unknown, at: number): boolean => windows[at]!.view % stride === 0;
      for (const aggregation of ['vote', 'average'] as const) {
        tally(
          `${aggregation}, views: ${views / stride}`,
          chooseAnchors(meeting, windows.filter(used), scores.filter(used), anchorRatio, aggregation),
        );
      }
    }
    const top = (measure: (token: number) => number): number[] =>
      eligible.toSorted((a, b) => measure(b) - measure(a)).slice(0, Math.ceil(anchorRatio * meeting.ids.length));
    tally(
      'longest words',
      top((token) => sentenceAt(token).words[meeting.places[token]!.word]!.length),
    );
    tally(
      'longest utterances',
      top((token) => utterances[sentenceAt(token).utterance]!.text.length),
    );
  }
  return Object.fromEntries(
    [...tallies].map(([name, { hits, expected }]) => [name, Number((hits / expected).toFixed(3))]),
  );
}
