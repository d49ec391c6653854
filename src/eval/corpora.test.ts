import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/tiny.ts';
import { loadActs } from './corpora.ts';

const folder = temporaryFolder();

test('recognised speech says each word once, though its acts overlap', async () => {
  const asr = ['we have a finite number', 'A finite number of nodes', 'of nodes', 'des is a name'];
  const utterances = asr.map((text, at) => ({ speaker: 'A', role: 'PM', start: at, end: at, text }));
  mkdirSync(join(folder, 'icsi/val'), { recursive: true });
  writeFileSync(join(folder, 'icsi/val/Bed1.json'), JSON.stringify({ utterances, asr, summary: {}, extractive: [] }));
  const textsOf = async (speech) =>
    (await loadActs(folder, 'icsi', 'val', speech))[0].utterances.map(({ text }) => text);
  expect(await textsOf('recognised')).toEqual(['we have a finite number', 'of nodes', '', 'des is a name']);
  expect(await textsOf('manual')).toEqual(asr);
});
