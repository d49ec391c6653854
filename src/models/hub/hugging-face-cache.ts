import { readFile, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { namesIn, sizeOf } from './disk.ts';
import { type Pin, pinSchema, selectFiles } from './pin.ts';

// The cache that Hugging Face's own tools fill. It belongs to them, so it is only ever read.

function repositoryDirectory(name: string): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
  return resolve(HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(home, 'hub'), `models--${name.replace('/', '--')}`);
}

/** Every cached version, the pinned one first. Others may serve too: most commits leave the weights alone. */
export async function cachedSnapshots(name: string, pin: Pin): Promise<string[]> {
  const snapshots = join(repositoryDirectory(name), 'snapshots');
  const commits = new Set([pin.commit, ...(await namesIn(snapshots))]);
  return [...commits].map((commit) => join(snapshots, commit));
}

/** What the hub reported when the cache was filled: each file links to a blob that is named by its hash. */
export async function pinFromCache(name: string): Promise<Pin | undefined> {
  try {
    const commit = (await readFile(join(repositoryDirectory(name), 'refs', 'main'), 'utf8')).trim();
    const snapshot = join(repositoryDirectory(name), 'snapshots', commit);
    const files = selectFiles(name, await namesIn(snapshot)).map(async (file) => {
      const blob = await realpath(join(snapshot, file));
      return { name: file, size: await sizeOf(blob), hash: basename(blob) };
    });
    return pinSchema.parse({ commit, files: await Promise.all(files) });
  } catch {
    return undefined;
  }
}
