import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/tiny.ts';
import { usableCores } from './cores.ts';

const root = temporaryFolder();

test.each([
  ['none', {}, 16],
  ['unlimited 2', { 'cpu.max': 'max 100000\n' }, 16],
  ['two cores', { 'cpu.max': '200000 100000\n' }, 2],
  ['half a core', { 'cpu.max': '50000 100000\n' }, 1],
  ['more than the host has', { 'cpu.max': '6400000 100000\n' }, 16],
  ['unlimited 1', { 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 16],
  ['three cores', { 'cpu/cpu.cfs_quota_us': '300000\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 3],
])("a container's quota limits the cores: %s", (name, files, expected) => {
  mkdirSync(join(root, name, 'cpu'), { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(root, name, file), text);
  expect(usableCores(join(root, name), 16)).toBe(expected);
});
