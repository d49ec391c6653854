import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLibrary } from '../../test/library.ts';
import { temporaryFolder, tinyEngine } from '../../test/tiny.ts';
import { hitsText, meetingsText } from './library-text.ts';

const home = temporaryFolder();
const env = { ...process.env, MINUTA_HOME: home, HF_HUB_OFFLINE: '1' };
const minuta = (args, input) => spawnSync(process.execPath, ['dist/cli.js', ...args], { env, input, encoding: 'utf8' });
const saved = 'test/fixtures/minutes.json';

test('meetings are added, listed, searched, exported with their edits, and removed', async () => {
  const library = await openLibrary(home, 'library.sqlite');
  const refused = minuta(['add', saved, '--exclude', '0:00-0:10']);
  expect([refused.status, library.list()]).toEqual([2, []]);

  const added = minuta(
    ['add', saved, '-', saved, ...tinyEngine()],
    'Ana: The roof leaks.\nBo: I will call the builder.',
  );
  expect(added.stdout).toMatch(/^Added Depot cold room, 2025-03-11 .*\nAdded Untitled, no date .*\nUnchanged/);
  const meetings = JSON.parse(minuta(['list', '--format', 'json']).stdout);
  expect(meetings.map(({ hasMinutes }) => hasMinutes)).toEqual([true, true]);

  const { id } = meetings[1];
  library.correctItem(id, 'a1', { text: 'Send the Praetor order.' });
  expect(minuta(['search', 'knees']).stdout).toContain('\n  0:04 Núñez, José: Before we start, my knee');
  expect(minuta(['actions', '--owner', 'speaker 1']).stdout).toMatch(
    /^Speaker 1\n {2}\[ \] Send the Praetor order\..* Due: by Friday, 2025-03-14\n +Depot cold room, .*, 5:25\n$/,
  );
  expect(minuta(['export', id, '--format', 'csv']).stdout).toContain('Send the Praetor order.');

  expect(minuta(['remove', id]).status).toBe(0);
  expect(readFileSync(join(home, 'library.sqlite')).includes('knee')).toBe(false);
});

test("a meeting's text cannot steer the terminal", () => {
  const text = 'a\x1b[2J\nb';
  const meeting = { id: '1', title: text, date: null, speakers: [], job: { state: 'failed', message: text } };
  const hit = { meeting, kind: 'speech', time: 1, utterance: 0, speaker: text, snippet: { text } };
  const shown = meetingsText([meeting]) + hitsText([hit]);
  expect([shown.includes('\x1b'), shown.trim().split('\n').length]).toEqual([false, 3]);
});
