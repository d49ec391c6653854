import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { passageFolder } from '../../test/passages.ts';
import { temporaryFolder, tinyPath } from '../../test/tiny.ts';
import { digest } from '../core/digest.ts';
import { loadDrafts } from '../eval/drafts.ts';
import { loadAdapter } from '../models/adapter.ts';
import { LocalWriter } from '../writers/local.ts';
import { loadRater, ratingOf } from '../writers/rater.ts';
import { trainRater } from './rater.ts';
import { fitRater } from './ridge.ts';
import { train } from './train.ts';

const folder = temporaryFolder();
vi.stubEnv('MINUTA_HOME', join(folder, 'home'));
const said = 'I will send the order.';
const lines = ['Send the order.', 'Sell a van today.'];
const writer = { model: tinyPath('smollm3'), adapter: tinyPath('smollm3', 'adapter'), precision: 'fp32', threads: 1 };

function optionsWith(name, good) {
  const data = passageFolder(join(folder, name), [{ speaker: 'Ana', text: said }], {});
  const remark = { speech: 'p', sentences: [[0, digest(said).slice(0, 6)]], kind: 'action', worth: 2 };
  const drafts = lines.map((line, at) => ({ ...remark, line, verdict: at === good ? 'ok' : 'fused' }));
  writeFileSync(join(data, 'drafts.jsonl'), drafts.map((draft) => JSON.stringify(draft)).join('\n'));
  return { ...writer, data, out: join(data, 'out'), command: 'typed' };
}

// Both ways round, since the random model may happen to agree with one.
test.each([0, 1])('a writer with a trained rater prefers the line that was judged true: %d', async (good) => {
  const options = optionsWith(`good${good}`, good);
  expect(await trainRater(options)).toEqual({ drafts: 2, actionTrue: 1, actionGood: 1 });
  const excerpts = (await loadDrafts(options.data, {}, 'val')).map(({ excerpt }) => excerpt);
  const drafts = await (await LocalWriter.load({ ...writer, adapter: options.out })).draft(excerpts, 'en');
  expect(drafts.map(({ items }) => items[0].text)).toEqual(lines);
  expect(drafts.map(({ items }) => items[0].rating > 0)).toEqual([good === 0, good === 1]);
});

test('a second run needs no model, and a rater is not used with other weights than its own', async () => {
  const options = optionsWith('again', 0);
  const scores = await trainRater(options);
  expect(await trainRater({ ...options, model: join(folder, 'missing') })).toEqual(scores);
  cpSync(tinyPath('llama', 'adapter'), options.out, { recursive: true });
  expect(loadRater(options.out, loadAdapter(options.out))).toBeUndefined();
});

test('a writer that trains on from one with a rater keeps it, and rates a line as before', async () => {
  const options = optionsWith('further', 0);
  await trainRater(options);
  const remark = { id: 'p', kind: 'action', sentences: [said], subject: 'the order', line: lines[0] };
  writeFileSync(join(options.data, 'remarks.jsonl'), JSON.stringify(remark));
  writeFileSync(join(options.data, 'points.jsonl'), '');
  const further = join(options.data, 'further');
  await train('writer', { ...options, adapter: options.out, out: further, steps: 3, learningRate: 0.01 });
  const excerpts = (await loadDrafts(options.data, {}, 'val')).map(({ excerpt }) => excerpt);
  const wording = async (adapter) =>
    (await (await LocalWriter.load({ ...writer, adapter })).draft(excerpts, 'en'))[0].items[0];
  const [before, after] = [await wording(options.out), await wording(further)];
  expect(after.sureness).not.toBeCloseTo(before.sureness, 2);
  expect(after.rating).toBeCloseTo(before.rating, 2);
});

test("the shipped rater belongs to the shipped writer's weights", () => {
  expect(loadRater('adapters/writer', loadAdapter('adapters/writer'))).toBeTypeOf('function');
});

test('ratings average zero within each kind, and do not depend on the units of a feature', () => {
  const row = fc.record({
    kind: fc.constantFrom('action', 'decision'),
    features: fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 5, maxLength: 5 }),
    target: fc.constantFrom(0, 0.5, 1),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 2, maxLength: 12 }), (rows) => {
      const [plain, stretched] = [1, 64].map((unit) => {
        const scaled = rows.map((own) => ({ ...own, features: own.features.with(0, own.features[0] * unit) }));
        const rater = fitRater(scaled);
        return scaled.map(({ kind, features }) => ratingOf(rater, kind, features));
      });
      expect(stretched).toEqual(plain.map((rating) => expect.closeTo(rating, 4)));
      const ofActions = plain.filter((_, at) => rows[at].kind === 'action');
      expect(ofActions.reduce((a, b) => a + b, 0)).toBeCloseTo(0, 4);
    }),
    { seed: 1, numRuns: 50 },
  );
});
