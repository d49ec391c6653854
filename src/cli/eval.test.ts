import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { temporaryFolder, tinyPath } from '../../test/tiny.ts';
import { Reconstructor } from '../condense/reconstructor.ts';
import { Retracer } from '../condense/retrace.ts';
import { SCORERS } from '../condense/scorers.ts';
import { loadQuestionFolder, loadSummaryFolder } from '../eval/folders.ts';
import { rememberTraces } from '../eval/remembered.ts';
import { localModels } from '../minutes/models.ts';
import { askSettings, minutesSettings } from '../minutes/options.ts';
import { loadAdapter } from '../models/adapter.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { splitSentences } from '../transcript/sentences.ts';
import { operations } from '../worker/operations.ts';
import { addEvalCommand } from './eval.ts';
import { addTrainCommand } from './train.ts';

// The tiny models write nonsense, so these tests are about the machinery, from the flags to the report.
const folder = temporaryFolder();
const at = (...parts) => join(folder, ...parts);
vi.stubEnv('MINUTA_HOME', at('home'));
vi.stubEnv('HF_HUB_OFFLINE', '1');
vi.spyOn(process.stderr, 'write').mockReturnValue(true);
const printed = vi.spyOn(console, 'log').mockReturnValue();

/** Runs a command in this process and returns its lines of JSON. A word that starts with `~` is a path in the folder. */
async function minuta(line) {
  const program = new Command().exitOverride();
  addTrainCommand(program);
  addEvalCommand(program);
  printed.mockClear();
  const words = line
    .split(' ')
    .map((word) => word.replace(/^~(.*)/, (_, path) => at(path)).replace(/^tiny:(.*)/, (_, name) => tinyPath(name)));
  await program.parseAsync(words, { from: 'user' });
  return printed.mock.calls.map(([text]) => JSON.parse(text));
}

const OWN = 'test/fixtures/labelled';
const [summarized, questioned] = [await loadSummaryFolder(OWN), await loadQuestionFolder(OWN)];
function save(path, value) {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), JSON.stringify(value));
}

// The same five meetings in the layout of the public corpora.
save('corpora/splits.json', {});
for (const [index, split] of ['train', 'train', 'val', 'test', 'test'].entries()) {
  const { utterances, summary } = summarized[index];
  const acts = {
    utterances: utterances.map(({ text }, act) => ({
      speaker: 'A',
      role: act % 2 ? 'PM' : 'ME',
      start: act,
      end: act,
      text,
    })),
    summary: { abstract: [summary], decisions: [] },
    extractive: [0, 3],
    asr: utterances.map(({ text }) => text.toUpperCase()),
  };
  save(`corpora/ami/${split}/ES${index}a.json`, acts);
  save(`corpora/icsi/${split}/Bed${index}.json`, acts);
  const [general, specific] = questioned[index].queries.map(({ question, answer }) => ({ query: question, answer }));
  save(`corpora/qmsum/${split}/Q${index}.json`, {
    general_query_list: [general],
    specific_query_list: [{ ...specific, relevant_text_span: [['2', '3']] }],
    meeting_transcripts: utterances.map(({ speaker, text }) => ({ speaker, content: text })),
  });
}

const TRAINING = '--model tiny:bart --rank 2 --learning-rate 0.01 --threads 1';
beforeAll(() => minuta(`train reconstructor --data ${OWN} --out ~finder --steps 1 ${TRAINING}`), 60_000);

// The tiny models write noise, which a tiny checker would pass at random.
const checker = async () => ({ follows: async () => -9 });

describe('Reconstruct before Summarize', () => {
  const USE = '--adapter ~summarizer --reconstructor ~finder --max-length 12 --beams 2 --threads 1';
  const traced = vi.spyOn(Retracer.prototype, 'trace');

  test('training lowers the loss, and the card says how to run the adapter', async () => {
    const [scores] = await minuta(
      `train summarizer --data ~corpora --out ~summarizer --reconstructor ~finder --steps 4 ${TRAINING}`,
    );
    expect(scores.validationLoss).toBeLessThan(scores.initialValidationLoss);
    expect(loadAdapter(at('summarizer')).card).toMatchObject({
      fit: 'buckets',
      generation: { beams: 4, minLength: expect.any(Number) },
      meetings: ['Bed0', 'Bed1', 'ES0a', 'ES1a'],
    });
  });

  test('AMI is scored beside both controls, and recognised speech needs a file of its own', async () => {
    const [report] = await minuta(`eval ami --data ~corpora --out ~ami.jsonl ${USE}`);
    expect(report).toMatchObject({
      cases: 2,
      against: { 'fixed summary': { cases: 2 }, 'another meeting': { cases: 2 } },
    });
    expect(await minuta('eval ami --data ~corpora --score ~ami.jsonl')).toEqual([report]);
    await expect(minuta(`eval ami --data ~corpora --speech recognised --out ~ami.jsonl ${USE}`)).rejects.toThrow(
      'other settings',
    );
  });

  test('the analysis writes a file for each variant, and retraces no meeting again', async () => {
    traced.mockClear();
    const reports = await minuta(`eval analysis --data ~corpora --out ~analysis --only ratio aggregation ${USE}`);
    expect(reports.map(({ variant }) => `${variant}.jsonl`).sort()).toEqual(readdirSync(at('analysis')));
    expect(reports.at(-1)).toMatchObject({ variant: 'aggregation-average', against: { base: { cases: 2 } } });
    expect(readFileSync(at('analysis/base.jsonl'))).toEqual(readFileSync(at('ami.jsonl')));
    // Only the probe, by which stored scores are known, is run.
    expect(new Set(traced.mock.calls.map(([{ ids }]) => ids.join())).size).toBe(1);
  });

  test("anchors from stored scores are the reconstructor's own, for every scorer", async () => {
    const reconstructor = await Reconstructor.load({ adapter: at('finder'), precision: 'int8', threads: 1 });
    const remembering = await rememberTraces(reconstructor);
    const sentences = cleanSentences(summarized[0].utterances);
    for (const scorer of SCORERS) {
      const options = { ...minutesSettings({}), scorer };
      expect(await remembering.anchors(sentences, options)).toEqual(await reconstructor.anchors(sentences, options));
    }
  });

  test('a user gets checked minutes, and a clear refusal of the wrong adapter', async () => {
    const models = { ...localModels({ adapter: at('summarizer'), reconstructor: at('finder'), threads: 1 }), checker };
    const transcript = { title: null, date: null, utterances: summarized[0].utterances };
    const minutes = await operations.summarize(
      { transcript, settings: minutesSettings({ method: 'paper' }) },
      models,
      {},
    );
    expect(minutes).toMatchObject({ summary: [], warnings: [expect.stringContaining('only a summary')] });
    expect(minutes.dropped).toBeGreaterThan(0);
    await expect(models.answerer({})).rejects.toThrow('was trained as the summarizer');
    await expect(localModels({ adapter: at('nothing') }).summarizer({})).rejects.toThrow('no adapter at');
  });
});

describe('Query-Utterance attention', () => {
  const USE = '--encoder tiny:bert --max-length 10 --beams 2 --threads 1';
  const train = (more) => minuta(`train answerer --encoder tiny:bert --chunks 2 --steps 2 ${TRAINING} ${more}`);

  test('a branch starts where its trunk ended, and records its own beta', async () => {
    const [trunk] = await train('--data ~corpora --out ~trunk --beta 0');
    const [branch] = await train(`--data ${OWN} --out ~branch --adapter ~trunk --beta 0.6`);
    expect(trunk.validationLoss).toBeLessThan(trunk.initialValidationLoss);
    expect(branch.steps).toBe(2);
    expect(loadAdapter(at('branch')).card).toMatchObject({ beta: 0.6, meetings: expect.arrayContaining(['Q0', 'Q1']) });
    await expect(train('--data ~corpora --out ~trunk --beta 0.6')).rejects.toThrow('other data or settings');
    await expect(train('--data ~corpora --out ~other --fit right')).rejects.toThrow('no option --fit');
  });

  test('the method and its baselines are scored on the same queries', async () => {
    const score = async (name, more) =>
      (await minuta(`eval qmsum --data ~corpora --count 3 --out ~${name} ${USE} ${more}`))[0];
    expect((await score('textrank', '--method textrank')).spanRecall.rouge1.mean).toBe(100);
    for (const method of ['truncated', 'sbert']) await score(method, `--method ${method} --adapter ~trunk`);
    const report = await score('joint', '--adapter ~branch --chunks 32 --against ~textrank ~sbert ~truncated');
    expect(Object.values(report.against).map(({ cases }) => cases)).toEqual([3, 3, 3]);
    await expect(score('wrong', '--method sbert --adapter ~branch')).rejects.toThrow('trained with beta 0.6');
  });

  test('meetings that the adapter was trained on are refused', async () => {
    await expect(minuta(`eval questions --data ${OWN} --out ~own --adapter ~branch ${USE}`)).rejects.toThrow(
      'was trained on',
    );
  });

  test('a user gets a checked answer', async () => {
    const models = { ...localModels({ adapter: at('branch'), encoder: tinyPath('bert'), threads: 1 }), checker };
    const transcript = { title: null, date: null, utterances: summarized[0].utterances };
    const settings = askSettings({ method: 'paper', chunks: 'all' });
    expect(await operations.ask({ transcript, question: 'Who?', settings }, models, {})).toMatchObject({
      answered: false,
      shareRead: 1,
    });
    expect(() => askSettings({ beta: 0 })).toThrow('need --method paper');
  });
});

describe('the default method', () => {
  test('is scored through the same command', async () => {
    const engine = '--model tiny:smollm3 --checker tiny:deberta --spotter tiny:spotter --encoder tiny:bert --threads 1';
    const [report] = await minuta(`eval qmsum --data ~corpora --method passages --count 1 --out ~default ${engine}`);
    expect(report).toMatchObject({ cases: 1, words: { predicted: 0 } });
  });

  test('eval passages keeps its drafts, and scores those that it finds against the labels', async () => {
    const item = { kind: 'action', text: 'Order the seal.', owner: 'Tom', due: 'today', lines: [3] };
    const lines = summarized[0].utterances;
    const passage = { id: 'p', source: 'invented', topic: 'Oven', lines, items: [item], question: null };
    for (const set of ['train', 'val']) save(`passages/${set}.jsonl`, passage);
    const promises = splitSentences(lines[3].text).map((text) => [text, 'task']);
    save('passages/marks.jsonl', { id: 'p', marks: Object.fromEntries(promises) });
    await minuta(
      'train spotter --data ~passages --out ~spotter --model tiny:deberta --steps 30 --accumulate 1 --learning-rate 0.02 --threads 1',
    );
    expect((await minuta('eval spotter --data ~passages --spotter ~spotter'))[0].task).toEqual([1, promises.length]);
    const command =
      'eval passages --data ~passages/val.jsonl --drafts ~drafts.json --detail full --model tiny:smollm3 --checker tiny:deberta --spotter ~spotter --threads 1';
    expect((await minuta(command))[0].actionRecall).toEqual([0, 1]);
    expect(JSON.parse(readFileSync(at('drafts.json'), 'utf8'))).toHaveProperty('p.items');
    save('drafts.json', { p: { title: 'Oven', items: [{ ...item, confidence: 1 }] } });
    expect((await minuta(command))[0]).toMatchObject({
      actionRecall: [1, 1],
      actionPrecision: [1, 1],
      ownerRight: [1, 1],
    });
  });

  test('eval anchors gives each way of choosing as a multiple of chance', async () => {
    const [lifts] = await minuta('eval anchors --data ~corpora --reconstructor ~finder');
    expect(Object.keys(lifts)).toEqual(expect.arrayContaining(['voting, views: 2', 'averaging, views: 1']));
    expect(Object.values(lifts).every((lift) => lift >= 0 && lift < 3)).toBe(true);
    // The longest utterance is the first, which is in the extractive summary.
    expect(lifts['longest utterances']).toBeGreaterThan(1);
  });
});
