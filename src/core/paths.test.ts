import { readFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { cacheDirectory, packageFile } from './paths.ts';

afterEach(() => vi.unstubAllEnvs());

test('MINUTA_HOME moves the cache, unless it is empty', () => {
  vi.stubEnv('MINUTA_HOME', 'elsewhere');
  expect(cacheDirectory()).toBe(resolve('elsewhere'));
  vi.stubEnv('MINUTA_HOME', '');
  expect(isAbsolute(cacheDirectory())).toBe(true);
  expect(cacheDirectory()).not.toBe(process.cwd());
});

test('finds a file of the package', () => {
  expect(JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).name).toBe('minuta');
});
