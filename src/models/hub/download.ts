import { open } from 'node:fs/promises';
import type { Response } from 'undici';
import { ModelError } from '../../core/errors.ts';
import { ConnectionError, connectionFailed, type Hub, withRetries } from './client.ts';
import { sizeOf } from './disk.ts';
import type { PinnedFile } from './pin.ts';

export type Download = {
  commit: string;
  file: PinnedFile;
  /** Where to write. Bytes already there are taken as the start of the file. */
  path: string;
  /** Told how many bytes of the file are on disk. */
  onBytes: (bytes: number) => void;
};

/** Brings the file to its pinned size, resuming after breaks. The caller checks its hash. */
export async function downloadFile(hub: Hub, download: Download): Promise<void> {
  let furthest = await sizeOf(download.path);
  while (furthest < download.file.size) {
    // An attempt that gets further than any before is a success, so that a long download outlasts any number of breaks.
    await withRetries(hub, () =>
      transfer(hub, download).catch(async (error) => {
        if (!(error instanceof ConnectionError) || (await sizeOf(download.path)) <= furthest) throw error;
      }),
    );
    furthest = await sizeOf(download.path);
  }
}

async function transfer(hub: Hub, { commit, file, path, onBytes }: Download): Promise<void> {
  const offset = await sizeOf(path);
  const response = await hub.get(
    `${hub.model}/resolve/${commit}/${file.name}`,
    offset > 0 ? { range: `bytes=${offset}-` } : {},
  );
  // A server that ignores the range sends the whole file.
  let position = response.status === 206 ? offset : 0;
  const wrongFile = new ModelError(
    `${hub.host} sent something other than the pinned ${file.name} of ${hub.model}. Check HF_ENDPOINT and any proxy.`,
  );
  if (!fits(response, position, file.size)) throw wrongFile;

  const output = await open(path, position > 0 ? 'a' : 'w');
  try {
    for await (const chunk of bodyOf(hub, response)) {
      position += chunk.length;
      if (position > file.size) throw wrongFile;
      await output.appendFile(chunk);
      onBytes(position);
    }
    // The hash is checked once, so the bytes must survive a power cut that follows the check.
    await output.sync();
  } finally {
    await output.close();
  }
  if (position < file.size) connectionFailed(hub, `${file.name} ended early`);
}

/** Whether the headers promise the wanted bytes. A network's sign-in page fails here, before it can overwrite anything. */
function fits({ status, headers }: Response, position: number, size: number): boolean {
  if (status === 206) return headers.get('content-range')?.startsWith(`bytes ${position}-`) ?? false;
  if (headers.get('content-type')?.startsWith('text/html')) return false;
  return headers.has('content-encoding') || Number(headers.get('content-length') ?? size) === size;
}

/** Keeps failures of the network, which are retried, apart from those of the disk. */
async function* bodyOf(hub: Hub, response: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body ?? [];
  } catch (error) {
    connectionFailed(hub, error);
  }
}
