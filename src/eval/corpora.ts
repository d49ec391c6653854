import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import type { Utterance } from '../core/types.ts';
import { readTranscript } from '../transcript/read.ts';

export type Meeting = { id: string; utterances: Utterance[] };

/** Every transcript under a folder. Files that hold no transcript, such as a licence, are passed over. */
export async function loadFolder(folder: string, root = folder): Promise<Meeting[]> {
  const meetings: Meeting[] = [];
  for (const path of await filesUnder(folder)) {
    try {
      const { utterances } = (await readTranscript(path)).transcript;
      meetings.push({ id: relative(root, path).replaceAll('\\', '/'), utterances });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return meetings;
}

/** A folder of the public corpora has `splits.json`, `qmsum/`, `ami/` and `akash/`. */
export function isCorpora(folder: string): boolean {
  return existsSync(join(folder, 'splits.json'));
}

/** The meetings of the public corpora that no validation or test set holds. */
export async function loadJointTraining(corpora: string): Promise<Meeting[]> {
  const { jointTrain } = await readJson(join(corpora, 'splits.json'), z.object({ jointTrain: z.array(z.string()) }));
  const meetings: Meeting[] = [];
  for (const id of jointTrain) {
    const { transcript } = await readTranscript(join(corpora, 'qmsum', 'train', `${id}.json`));
    meetings.push({ id, utterances: transcript.utterances });
  }
  const calls = await loadFolder(join(corpora, 'akash'), corpora);
  // Some of these files hold notes and no speech.
  return [...meetings, ...calls.filter(({ utterances }) => utterances.every(({ speaker }) => speaker !== null))];
}

export type AmiMeeting = Meeting & { extractive: Set<number> };

const amiSchema = z.object({
  utterances: z.array(z.object({ role: z.string(), start: z.number(), end: z.number(), text: z.string() })),
  extractive: z.array(z.int()),
});

/** The names that QMSum, and so the reconstructor, gives the roles. */
const ROLES: Record<string, string> = {
  PM: 'Project Manager',
  ME: 'Marketing',
  UI: 'User Interface',
  ID: 'Industrial Designer',
};

/** AMI with one utterance for each dialogue act, since that is what its extractive summaries choose among. */
export async function loadAmi(corpora: string, split: string): Promise<AmiMeeting[]> {
  const load = async (path: string): Promise<AmiMeeting> => {
    const { utterances, extractive } = await readJson(path, amiSchema);
    return {
      id: basename(path, '.json'),
      utterances: utterances.map(({ role, ...act }) => ({ speaker: ROLES[role] ?? role, ...act })),
      extractive: new Set(extractive),
    };
  };
  return Promise.all((await filesUnder(join(corpora, 'ami', split))).map(load));
}

async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch((cause) => {
    throw new InputError(`${folder} is not a folder that can be read.`, { cause });
  });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

async function readJson<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  try {
    return schema.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch (cause) {
    throw new InputError(`${path} is missing or is not in the layout of the corpus.`, { cause });
  }
}
