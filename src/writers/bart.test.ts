import { describe, expect, test, vi } from 'vitest';
import { expectClose, tiny } from '../../test/tiny.ts';
import { FITS } from '../models/adapter.ts';
import { tokenizeSpeech } from '../relevance/chunks.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { readerOf } from './bart.ts';
import { answerSource, chooseReading } from './bart-answer.ts';
import { anchorMeeting, damageAnchors, summarySource, truncate } from './bart-summary.ts';

const reader = readerOf(tiny('bart').checkpoint);
const { d_model: width, max_position_embeddings: positions } = reader.config;
const utterances = Array.from({ length: 40 }, (_, at) => ({
  speaker: at % 2 ? 'Ana' : 'Bo',
  text: `The team will send the notes ${at}.`,
}));

describe('the source of an answer', () => {
  const speech = tokenizeSpeech(utterances, reader.tokenizer);
  const rank = utterances.map((_, at) => +(at === 30));
  const read = ({ chunks }) => chunks.flatMap((chunk) => chunk.utterances);

  test('holds the marked span before the most relevant speech', () => {
    expect(read(chooseReading(reader, speech, 'Who?', { rank }, 1))).toContain(30);
    const marked = read(chooseReading(reader, speech, 'Who?', { rank }, 1, new Set([4, 5])));
    expect(marked.filter((at) => at === 4 || at === 5)).toEqual(speech.utterances.filter((at) => at === 4 || at === 5));
    expect(read(chooseReading(reader, speech, 'Who?', { rank }, 2, new Set([4])))).toEqual(
      expect.arrayContaining([4, 30]),
    );
  });

  test("has the query before each chunk, and each utterance's cosine on its tokens", () => {
    const chunks = [
      { ids: [20, 21, 22], utterances: [0, 0, 1] },
      { ids: [22], utterances: [1] },
    ];
    const build = (more) => answerSource(reader, { query: [9], chunks }, { cosine: [0.25, 1] }, { beta: 0.6, ...more });
    const { source, joint } = build();
    expect(source).toEqual(reader.embed([0, 9, 2, 20, 21, 22, 2, 0, 9, 2, 22, 2]));
    expect(joint).toMatchObject({ chunks: [7, 5], beta: 0.6 });
    expectClose(joint.relevance, [0.5, 0.5, 0.5, 0.25, 0.25, 1, 0.5, 1, 1, 1, 1, 1]);
    expectClose(build({ queryRelevance: 'zero' }).joint.relevance, [0, 0, 0, 0.25, 0.25, 1, 0, 0, 0, 0, 1, 0]);
  });
});

describe('the source of a summary', () => {
  const sentences = cleanSentences(utterances);
  const ten = { ids: [10, 11, 12, 13, 14, 15, 16, 17, 18, 19], anchors: [8, 1, 5, 3] };

  test('fits BART in every way, and bucketing keeps an anchor as it is', async () => {
    const meeting = await anchorMeeting(reader, sentences, 'buckets', async () => [{ sentence: 20, word: 1 }]);
    const anchor = meeting.ids[meeting.anchors[0]];
    expect(anchor).toBe(reader.tokenizer.encode(' team')[0]);
    for (const fit of FITS)
      expect(summarySource(reader, meeting, fit).source.length / width).toBe(fit === 'anchors' ? 3 : positions);
    expect(summarySource(reader, meeting, 'buckets').source.join()).toContain(reader.embed([anchor]).join());
  });

  test('needs no anchors when the meeting fits or is truncated', async () => {
    const find = vi.fn();
    const short = await anchorMeeting(reader, sentences.slice(0, 2), 'buckets', find);
    await anchorMeeting(reader, sentences, 'right', find);
    expect(find).not.toHaveBeenCalled();
    expect(summarySource(reader, short, 'buckets').source).toEqual(reader.embed([0, ...short.ids, 2]));
  });

  test('each truncation cuts the part that it names', () => {
    expect(truncate(ten, 4, 'right')).toEqual([10, 11, 12, 13]);
    expect(truncate(ten, 4, 'left')).toEqual([16, 17, 18, 19]);
    expect(truncate(ten, 4, 'middle')).toEqual([10, 11, 18, 19]);
    expect(truncate(ten, 3, 'anchors')).toEqual([11, 15, 18]);
    const [first, ...rest] = truncate(ten, 3, 'random');
    expect(rest).toEqual([first + 1, first + 2]);
  });

  test('damage touches anchors only, and those that are left still point to their tokens', () => {
    expect(damageAnchors(ten, { kind: 'delete-ranked', share: 0.5 })).toEqual({
      ids: ten.ids.toSpliced(1, 1),
      anchors: [7, 4, 2],
    });
    const deleted = damageAnchors(ten, { kind: 'delete-random', share: 0.75 });
    expect([deleted.ids.length, deleted.anchors.length]).toEqual([7, 1]);
    for (const kind of ['substitute-random', 'substitute-frequent']) {
      const changed = damageAnchors(ten, { kind, share: 1 }).ids.flatMap((id, at) => (id === ten.ids[at] ? [] : at));
      expect(changed.length).toBeGreaterThan(0);
      expect(ten.anchors).toEqual(expect.arrayContaining(changed));
    }
  });
});
