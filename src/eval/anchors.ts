import { type Aggregation, chooseAnchors } from '../condense/anchors.ts';
import type { AnchorOptions, Reconstructor } from '../condense/reconstructor.ts';
import { salience } from '../condense/salience.ts';
import { tokenizeMeeting, windowsOf } from '../condense/windows.ts';
import { InputError } from '../core/errors.ts';
import type { Task } from '../core/progress.ts';
import { seededRandom } from '../core/random.ts';
import { cleanSentences } from '../transcript/clean.ts';
import type { AmiMeeting } from './corpora.ts';

/**
 * How many times more often than a random token an anchor falls in an utterance of the human extractive summary.
 * Random tokens are drawn from the words of the cleaned speech. One retrace also serves a half and a quarter of the views.
 */
export async function evaluateAnchors(
  meetings: readonly AmiMeeting[],
  { tokenizer, retracer, trainedOn }: Reconstructor,
  { window, views, anchorRatio }: Omit<AnchorOptions, 'aggregation'>,
  { signal, onProgress }: Task = {},
): Promise<Record<string, number>> {
  const seen = meetings.find(({ id }) => trainedOn.includes(id));
  if (seen) throw new InputError(`The reconstructor was trained on ${seen.id}, so it cannot be scored on it.`);
  const random = seededRandom(1);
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
    const raw = await retracer.retrace(meeting, windows, { signal });
    const steadied = (all: Float32Array[]): Float32Array[] =>
      all.map((one, at) => salience(meeting, windows[at]!, one));
    const [scores, noise] = [steadied(raw), steadied(raw.map((one) => one.map(() => random() - 0.5)))];
    const anyWord = { content: meeting.places.map((place) => place !== null) };
    for (let stride = 1; views % stride === 0; stride *= 2) {
      const used = (_: unknown, at: number): boolean => windows[at]!.view % stride === 0;
      const choose = (name: string, among: typeof anyWord, all: Float32Array[], how: Aggregation): void =>
        tally(
          `${name}, views: ${views / stride}`,
          chooseAnchors(among, windows.filter(used), all.filter(used), anchorRatio, how),
        );
      choose('voting', meeting, scores, 'vote');
      choose('averaging', meeting, scores, 'average');
      choose('voting on raw scores', anyWord, raw, 'vote');
      choose('voting on random scores', meeting, noise, 'vote');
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
