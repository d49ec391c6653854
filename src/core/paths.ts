import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { up as nearestPackage } from 'empathic/package';
import envPaths from 'env-paths';
import { MinutaError } from './errors.ts';

/** Where models and prepared weights are kept: `MINUTA_HOME`, or else the platform's cache folder. */
export function cacheDirectory(): string {
  return resolve(process.env.MINUTA_HOME || envPaths('minuta', { suffix: '' }).cache);
}

/** A file shipped in the package, such as `packageFile('adapters', 'reconstructor')`. */
export function packageFile(...parts: string[]): string {
  // This module lies at different depths in src/ and in the bundle.
  const manifest = nearestPackage({ cwd: dirname(fileURLToPath(import.meta.url)) });
  if (!manifest) throw new MinutaError('The package.json of minuta is missing. Install minuta again.');
  return join(dirname(manifest), ...parts);
}
