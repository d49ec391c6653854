import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { evaluateCitations } from './citations.ts';
import { loadPassages } from './passages.ts';

const ratio = ({ count, of }) => count / of;

it('cites a labelled line first at least as often as shared words do, and tells true items from false', async () => {
  const file = fileURLToPath(new URL('../../training/passages/val.jsonl', import.meta.url));
  const { all } = evaluateCitations(await loadPassages(file));
  expect(ratio(all.firstCitation)).toBeGreaterThanOrEqual(Math.max(0.94, ratio(all.sharedWords)));
  expect(ratio(all.standing)).toBeGreaterThan(0.93);
  expect(ratio(all.caught.otherPassage)).toBeGreaterThan(0.95);
  expect(ratio(all.caught.number)).toBeGreaterThan(0.9);
});

it('names the line of a passage file that is malformed', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'minuta-'));
  await writeFile(join(folder, 'bad.jsonl'), '\n{"id": 3}\n');
  await expect(loadPassages(join(folder, 'bad.jsonl'))).rejects.toThrow(/bad\.jsonl, line 2: .*expected string/);
  await rm(folder, { recursive: true });
});
