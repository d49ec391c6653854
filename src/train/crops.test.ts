import { expect, test } from 'vitest';
import { seededRandom } from '../core/random.ts';
import { loadPassages } from '../eval/passages.ts';
import { cropped } from './crops.ts';

const passages = (await loadPassages('training/passages/val.jsonl')).slice(0, 60);

test('a crop labels exactly the items whose proof it holds, with all of that proof', () => {
  const proofOf = ({ lines }, item) => item.lines.map((line) => lines[line]);
  const random = seededRandom(1);
  let shortened = 0;
  for (const passage of passages) {
    const crop = cropped(passage, random);
    const held = passage.items.filter(
      (item) => item.kind !== 'note' && proofOf(passage, item).some((line) => crop.lines.includes(line)),
    );
    expect(crop.items.map((item) => [item.text, proofOf(crop, item)])).toEqual(
      held.map((item) => [item.text, proofOf(passage, item)]),
    );
    const hasTask = ({ items }) => items.some(({ kind }) => kind === 'action' || kind === 'decision');
    if (hasTask(passage)) expect(hasTask(crop)).toBe(true);
    if (crop.lines.length < passage.lines.length) shortened++;
  }
  expect(shortened).toBeGreaterThan(passages.length / 2);
});
