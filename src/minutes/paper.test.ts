import { expect, test, vi } from 'vitest';
import { tiny } from '../../test/tiny.ts';
import { answerAsPaper } from '../answers/paper.ts';
import { studyMeeting } from '../answers/study.ts';
import { tokenizeMeeting } from '../condense/windows.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { readTranscript } from '../transcript/read.ts';
import { readerOf } from '../writers/bart.ts';
import { minutesSettings } from './options.ts';
import { draftPaperSummary, writePaperMinutes } from './paper.ts';

// The tiny BART writes nonsense, so its text is given here, to test what becomes of it.
const reader = readerOf(tiny('bart').checkpoint);
const writing = (text) => ({
  reader,
  card: undefined,
  generationWith: () => ({ minLength: 10, maxLength: 50 }),
  write: vi.fn(async () => text),
  draft: vi.fn(async () => [text, text]),
});
const TEXT =
  'Tom will order the seal today. The remote control will be yellow. Tom will order 12 seals today. The seal will order Tom today.';
const checker = { follows: async (_, claim) => (claim.startsWith('The seal') ? -3 : 3) };
const { transcript } = await readTranscript(['bakery', 'choir'].map((name) => `test/fixtures/labelled/${name}.txt`));
const models = {
  checker: async () => checker,
  summarizer: async () => writing(`${TEXT} Tom will order the seal for the remote today.`),
  reconstructor: async () => ({ anchors: async () => [] }),
};

test('the summary keeps only what the speech bears out, and says that it is only a summary', async () => {
  const minutes = await writePaperMinutes(transcript, minutesSettings({}), models);
  expect(minutes).toMatchObject({
    summary: [{ id: 's1', text: 'Tom will order the seal today.', citations: expect.arrayContaining([3]) }],
    actions: [],
    dropped: 4,
    warnings: [expect.stringContaining('only a summary')],
  });
});

test.each([
  [1, 10],
  [27, 1],
  [1 / 8, 40],
  [1 / 100, 46],
])('where the usual meeting is %d times this one, the summary has at least %d tokens', async (times, minLength) => {
  const { ids } = tokenizeMeeting(cleanSentences(transcript.utterances), reader.tokenizer);
  const summarizer = { ...writing(TEXT), card: { usualMeeting: { tokens: times * ids.length, counts: {} } } };
  const options = { ...minutesSettings({}), plain: true };
  await draftPaperSummary(transcript, options, { ...models, summarizer: async () => summarizer });
  expect(summarizer.write.mock.calls[0][1]).toEqual({ minLength });
});

test('a least length that is given is not scaled, and only drafts lean on the meeting', async () => {
  const summarizer = { ...writing(TEXT), card: { usualMeeting: { tokens: 1, counts: {} } } };
  for (const options of [{ limits: { minLength: 7 } }, { plain: true }])
    await draftPaperSummary(
      transcript,
      { ...minutesSettings({}), ...options },
      { ...models, summarizer: async () => summarizer },
    );
  expect(summarizer.draft.mock.calls).toMatchObject([
    [{}, { minLength: 7, beams: 12 }, { filters: [expect.any(Function)] }],
  ]);
  expect(summarizer.write.mock.calls.map((call) => call[2])).toEqual([{}]);
});

test('an answer is checked in the same way, and one with nothing left is no answer', async () => {
  const rank = transcript.utterances.map((_, at) => +(at === 3));
  const ranker = { index: async () => ({ relevance: async () => ({ cosine: rank, rank }) }) };
  const study = await studyMeeting(transcript, ranker, {});
  const answer = await answerAsPaper(study, 'Who orders it?', { answerer: writing(TEXT), checker }, { chunks: 1 });
  expect(answer.sentences).toMatchObject([{ text: 'Tom will order the seal today.' }]);
  expect(answer.shareRead).toBeLessThan(1);
  const none = await answerAsPaper(
    study,
    'Which colour?',
    { answerer: writing('It is yellow.'), checker },
    { chunks: 'all' },
  );
  expect(none).toMatchObject({ answered: false, shareRead: 1, closest: [3, 0, 1] });

  const answerer = writing(TEXT);
  for (const question of ['Who orders it?', 'Summarize the whole meeting.'])
    await answerAsPaper(study, question, { answerer, checker }, {});
  expect(answerer.write.mock.calls.map(([, { minLength }]) => minLength)).toEqual([10, 17]);
});

test('a meeting in another language is refused', async () => {
  const french = await readTranscript('bench/meetings/french.txt');
  await expect(writePaperMinutes(french.transcript, minutesSettings({}), models)).rejects.toThrow('only English');
});
