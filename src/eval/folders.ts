import { parse } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { filesUnder, LABEL_FILES, loadMeeting, type Meeting, type Questioned, type Summarized } from './corpora.ts';
import { readLines, readText } from './text-files.ts';

/** A user's transcripts that have a `NAME.summary.txt` or `NAME.summary.md` beside them. */
export function loadSummaryFolder(folder: string): Promise<Summarized[]> {
  return loadLabelled(folder, LABEL_FILES.summary, 'NAME.summary.txt', async (path) => {
    const summary = (await readText(path)).replace(/\s+/g, ' ').trim();
    if (summary === '') throw new InputError(`${path} is empty.`);
    return { summary };
  });
}

const querySchema = z.object({ question: z.string().trim().min(1), answer: z.string().trim().min(1) });

/** A user's transcripts that have a `NAME.questions.jsonl` beside them. */
export function loadQuestionFolder(folder: string): Promise<Questioned[]> {
  return loadLabelled(folder, LABEL_FILES.questions, 'NAME.questions.jsonl', async (path) => ({
    queries: (await readLines(path, querySchema)).map((query) => ({ ...query, span: [] })),
  }));
}

async function loadLabelled<Labels>(
  folder: string,
  ending: RegExp,
  example: string,
  read: (path: string) => Promise<Labels>,
): Promise<(Meeting & Labels)[]> {
  const files = await filesUnder(folder);
  const meetings: (Meeting & Labels)[] = [];
  for (const path of files.filter((file) => ending.test(file))) {
    const stem = path.replace(ending, '');
    const [transcript, another] = files.filter((file) => file === stem + parse(file).ext);
    if (!transcript) throw new InputError(`${path} has no transcript of the same name beside it.`);
    if (another) throw new InputError(`${path} could belong to ${transcript} or to ${another}. Move one of them away.`);
    meetings.push({ ...(await loadMeeting(transcript, folder)), ...(await read(path)) });
  }
  if (meetings.length === 0) throw new InputError(`No transcript in ${folder} has a ${example} beside it.`);
  return meetings;
}
