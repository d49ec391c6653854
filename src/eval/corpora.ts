import { existsSync, statSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import type { Utterance } from '../core/types.ts';
import { readTranscript } from '../transcript/read.ts';

export type Meeting = { id: string; utterances: Utterance[] };

/** How the files that lie beside a user's transcript are named. */
export const LABEL_FILES = { summary: /\.summary\.(?:txt|md)$/i, questions: /\.questions\.jsonl$/i };

/** Its id is its path from `root`. */
export async function loadMeeting(path: string, root: string): Promise<Meeting> {
  const { utterances } = (await readTranscript(path)).transcript;
  return { id: relative(root, path).replaceAll('\\', '/'), utterances };
}

/** Every transcript under a folder. Files that hold no transcript, such as a licence, are passed over. */
export async function loadFolder(folder: string, root = folder): Promise<Meeting[]> {
  const meetings: Meeting[] = [];
  for (const path of await filesUnder(folder)) {
    if (Object.values(LABEL_FILES).some((ending) => ending.test(path))) continue;
    try {
      meetings.push(await loadMeeting(path, root));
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

/** `linked` holds the summary's sentences with the utterances behind each, where a corpus gives them. */
export type Summarized = Meeting & { summary: string; linked?: { text: string; utterances: number[] }[] };
export type AmiMeeting = Summarized & { extractive: Set<number> };
export type MeetingCorpus = 'ami' | 'icsi';
export type SpeechKind = 'manual' | 'recognised';

const actsSchema = z.object({
  utterances: z.array(
    z.object({ speaker: z.string(), role: z.string(), start: z.number(), end: z.number(), text: z.string() }),
  ),
  summary: z.record(z.string(), z.array(z.string())),
  links: z.record(z.string(), z.array(z.array(z.int()))).optional(),
  extractive: z.array(z.int()),
  asr: z.array(z.string()).optional(),
});

/** The names that QMSum, and so the reconstructor, gives AMI's roles. It calls ICSI's speakers "Grad A". */
const ROLES: Record<string, string> = {
  PM: 'Project Manager',
  ME: 'Marketing',
  UI: 'User Interface',
  ID: 'Industrial Designer',
};

/** The sections that Tan et al. (2023) join into a reference. AMI has `actions` where ICSI has `progress`. */
const SECTIONS = ['abstract', 'decisions', 'actions', 'progress', 'problems'];

/** Recognised text was cut into acts by time and with a margin, so an act starts with the words that ended the one before. */
function withoutOverlap(text: string, before: string): string {
  const words = text.split(' ');
  const isRepeated = (_: string, last: number): boolean =>
    ` ${before}`.toLowerCase().endsWith(` ${words.slice(0, last + 1).join(' ')}`.toLowerCase());
  return words.slice(words.findLastIndex(isRepeated) + 1).join(' ');
}

/** AMI or ICSI with one utterance for each dialogue act, since that is what their extractive summaries choose among. */
export async function loadActs(
  corpora: string,
  corpus: MeetingCorpus,
  split: string,
  speech: SpeechKind = 'manual',
): Promise<AmiMeeting[]> {
  const load = async (path: string): Promise<AmiMeeting> => {
    const { utterances, summary, links, extractive, asr } = await readJson(path, actsSchema);
    const texts =
      speech === 'manual'
        ? utterances.map(({ text }) => text)
        : asr?.map((text, at) => withoutOverlap(text, asr[at - 1] ?? ''));
    if (texts?.length !== utterances.length) throw new InputError(`${path} has no recognised text for its utterances.`);
    return {
      id: basename(path, '.json'),
      utterances: utterances.map(({ speaker, role, start, end }, at) => ({
        speaker: ROLES[role] ?? `${role} ${speaker}`,
        start,
        end,
        text: untokenized(texts[at]!),
      })),
      summary: untokenized(SECTIONS.flatMap((section) => summary[section] ?? []).join(' ')),
      linked: SECTIONS.flatMap((section) =>
        (summary[section] ?? []).map((text, at) => ({
          text: untokenized(text),
          utterances: links?.[section]?.[at] ?? [],
        })),
      ),
      extractive: new Set(extractive),
    };
  };
  return Promise.all((await filesUnder(join(corpora, corpus, split))).map(load));
}

export function loadAmi(corpora: string, split: string): Promise<AmiMeeting[]> {
  return loadActs(corpora, 'ami', split);
}

/** `span` holds the utterances that were marked as relevant, if any were. */
type Query = { question: string; answer: string; span: number[] };
export type Questioned = Meeting & { queries: Query[] };

const queriesSchema = z.array(
  z.object({
    query: z.string(),
    answer: z.string(),
    relevant_text_span: z.array(z.tuple([z.coerce.number(), z.coerce.number()])).default([]),
  }),
);
const qmsumSchema = z.object({
  general_query_list: queriesSchema,
  specific_query_list: queriesSchema,
  meeting_transcripts: z.array(z.object({ speaker: z.string(), content: z.string() })),
});

/** QMSum with one utterance for each turn, as its spans count them. */
export async function loadQmsum(corpora: string, split: string): Promise<Questioned[]> {
  const load = async (path: string): Promise<Questioned> => {
    const { general_query_list, specific_query_list, meeting_transcripts: turns } = await readJson(path, qmsumSchema);
    return {
      id: basename(path, '.json'),
      utterances: turns.map(({ speaker, content }) => ({
        speaker,
        start: null,
        end: null,
        text: untokenized(content),
      })),
      queries: [...general_query_list, ...specific_query_list].map(({ query, answer, relevant_text_span }) => ({
        question: query,
        answer,
        span: [...turns.keys()].filter((at) => relevant_text_span.some(([first, last]) => at >= first && at <= last)),
      })),
    };
  };
  return Promise.all((await filesUnder(join(corpora, 'qmsum', split))).map(load));
}

/** The corpora write "it 's here , then". Closing those gaps saves tokens, and changes no ROUGE score. */
function untokenized(text: string): string {
  return text.replace(/ (?=(?:[,.?!]|'(?:s|re|ve|ll|d|m|t))(?: |$))/g, '');
}

export async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch((cause) => {
    throw new InputError(`${folder} is not a folder that can be read.`, { cause });
  });
  return entries
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .sort();
}

export async function readJson<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  try {
    return schema.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch (cause) {
    throw new InputError(`${path} is missing or is not in the layout of the corpus.`, { cause });
  }
}
