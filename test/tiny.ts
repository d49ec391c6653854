import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { Checkpoint } from '../src/models/checkpoint.ts';

/** A folder that is removed when the test file ends. Call it outside any test. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'minuta-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const tinyPath = (...parts) => join(import.meta.dirname, 'fixtures/tiny', ...parts);

/** The flags that make a command write minutes with tiny models, on one thread. */
export const tinyEngine = (writer = 'smollm3') => [
  '--model',
  tinyPath(writer),
  '--checker',
  tinyPath('deberta'),
  '--spotter',
  tinyPath('spotter'),
  '--threads',
  '1',
];

/** A tiny random model, and what Python's transformers and peft compute with it. */
export function tiny(name, preparedDirectory = temporaryFolder()) {
  return {
    checkpoint: new Checkpoint({ name, directory: tinyPath(name), fingerprint: name, preparedDirectory }),
    reference: JSON.parse(readFileSync(tinyPath(name, 'reference.json'), 'utf8')),
  };
}

/** The tolerance is a share of the largest expected magnitude. */
export function expectClose(actual, expected, tolerance = 1e-4) {
  const wanted = Array.from(expected).flat();
  expect(actual.length).toBe(wanted.length);
  const largest = wanted.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const error = wanted.reduce((most, value, at) => Math.max(most, Math.abs(actual[at] - value)), 0);
  expect(error).toBeLessThan(tolerance * largest);
}

/** The slope of `measure` along each of the first `count` values, which are moved in place and put back. */
export async function finiteDifferences(values, measure, count = values.length, step = 3e-3) {
  const slopes = [];
  for (let at = 0; at < count; at++) {
    const original = values[at];
    values[at] = original + step;
    const above = await measure();
    values[at] = original - step;
    slopes.push((above - (await measure())) / (2 * step));
    values[at] = original;
  }
  return slopes;
}
