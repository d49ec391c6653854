import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../test/command.ts';
import { temporaryFolder } from '../../test/tiny.ts';
import { listTranscripts, settledFiles } from './inputs.ts';

const folder = temporaryFolder();
const { signal } = new AbortController();

test('lists transcripts at any depth, once each, and keeps a broken link to be reported', async () => {
  writeFiles(folder, { 'a/b/Call.VTT': 'x', 'a/~$notes.docx': 'x', '.git/log.vtt': 'x', 'a/video.mp4': 'x' });
  symlinkSync(folder, join(folder, 'a/up'));
  symlinkSync('nowhere', join(folder, 'lost.vtt'));
  const { files, others } = await listTranscripts(folder, ['vtt', 'docx'], signal);
  expect([[...files.keys()], others]).toEqual([['a/b/Call.VTT', 'lost.vtt'], ['a/video.mp4']]);
});

test('a watched file is given when it has stopped growing, and again only when it has changed', async () => {
  const sizes = [undefined, '1', '1', '2', '2', '2', '2', '2', '3', '3'];
  const list = async () => {
    const size = sizes.shift();
    return { files: new Map(size && [['call.vtt', size]]), others: [] };
  };
  const rounds = [];
  for await (const names of settledFiles(list, 0, signal)) if (rounds.push(names) === 5) break;
  expect(rounds).toEqual([[], [], ['call.vtt'], [], ['call.vtt']]);
});
