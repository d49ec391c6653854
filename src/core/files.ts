import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/**
 * Leaves either the whole new file or what was there before.
 * write-file-atomic is not used because it ignores a short write, so a full disk leaves it a cut-off file.
 */
export async function writeAtomically(path: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const temporary = join(dirname(path), `.minuta-${randomUUID()}.tmp`);
  try {
    await writeFile(temporary, content, { flush: true, mode });
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
