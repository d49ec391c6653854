import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Task } from '../../core/progress.ts';
import { statIfPresent } from './disk.ts';
import { type PinnedFile, totalSize } from './pin.ts';

/** Those of `files` that lie at `pathOf(file)` with their pinned size and hash. */
export async function intactFiles(
  model: string,
  files: PinnedFile[],
  pathOf: (file: PinnedFile) => string,
  task: Task,
): Promise<PinnedFile[]> {
  const stats = await Promise.all(files.map((file) => statIfPresent(pathOf(file))));
  const candidates = files.filter((file, index) => stats[index]?.size === file.size);
  const total = totalSize(candidates);
  const intact: PinnedFile[] = [];
  let done = 0;
  for (const file of candidates) {
    const hash = file.hash.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${file.size}\0`);
    const chunks: AsyncIterable<Buffer> = createReadStream(pathOf(file), { highWaterMark: 4 << 20 });
    for await (const chunk of chunks) {
      task.signal?.throwIfAborted();
      hash.update(chunk);
      done += chunk.length;
      task.onProgress?.({ stage: `Checking ${model}`, done, total, unit: 'bytes' });
    }
    if (hash.digest('hex') === file.hash) intact.push(file);
  }
  return intact;
}
