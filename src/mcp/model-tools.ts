import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { InputError } from '../core/errors.ts';
import { DETAILS, type Transcript } from '../core/types.ts';
import { askLibrary } from '../library/ask.ts';
import type { Library } from '../library/library.ts';
import { readTranscript } from '../transcript/read.ts';
import type { Minuta } from '../worker/minuta.ts';
import type { Folders } from './folders.ts';
import { citedLines, compactMinutes, linesOf, result, taskOf } from './results.ts';

export type Services = { minuta: Minuta; library: Library; folders: Folders };

const sourceFields = {
  meeting: z.string().optional().describe('The id of a meeting in the library.'),
  path: z.string().optional().describe('A transcript file in one of the folders that the server may read.'),
  text: z.string().optional().describe('The transcript itself: subtitles, JSON, or lines such as "Ana: words".'),
};
type Named = { meeting?: string; path?: string; text?: string; title?: string; date?: string };

const ONE_SOURCE = 'Give one of "meeting", "path" and "text".';

async function read(
  { library, folders }: Services,
  { meeting, path, text, title, date }: Named,
): Promise<{ transcript: Transcript; warnings: string[] }> {
  if ([meeting, path, text].filter((source) => source !== undefined).length !== 1) throw new InputError(ONE_SOURCE);
  if (meeting !== undefined) return { transcript: library.get(meeting).transcript, warnings: [] };
  const source = path === undefined ? { text: text ?? '' } : { bytes: await folders.read(path), name: path };
  return readTranscript(source, { title, date });
}

/** The tools that run a model. */
export function addModelTools(server: McpServer, services: Services): void {
  const { minuta, library } = services;

  server.registerTool(
    'summarize',
    {
      description: `Write the minutes of a meeting: summary, decisions, actions, problems and notes, each citing its speech. ${ONE_SOURCE} This can take several minutes. For a meeting in the library, stored minutes are returned at once, and new ones are stored.`,
      inputSchema: z.strictObject({
        ...sourceFields,
        title: z.string().optional().describe('The title of a file or text.'),
        date: z.string().optional().describe('The date of a file or text, as YYYY-MM-DD. It settles deadlines.'),
        detail: z.enum(DETAILS).optional(),
        save: z.boolean().default(false).describe("Add the file or text, and its minutes, to the user's library."),
      }),
      annotations: { destructiveHint: false, idempotentHint: true },
    },
    async ({ detail, save, ...named }, context) => {
      const { transcript, warnings } = await read(services, named);
      const id = named.meeting ?? (save ? library.add(transcript, warnings).id : null);
      const stored = id === null ? null : library.get(id);
      let minutes = stored?.minutes;
      if (!minutes) {
        const run = await minuta.summarize(stored?.transcript ?? transcript, { detail, ...taskOf(context) });
        minutes =
          id === null ? { ...run, warnings: [...warnings, ...run.warnings] } : library.saveMinutes(id, run).minutes!;
      }
      const { title, date } = minutes.transcript;
      return result({ id, title, date, ...compactMinutes(minutes) });
    },
  );

  server.registerTool(
    'ask',
    {
      description: `Answer a question with sentences that cite the speech. Give one of "meeting", "path" and "text", or none of them to ask across the library, where each sentence comes from one meeting and the newest comes last. "answered" is false when nothing that was read says.`,
      inputSchema: z.strictObject({ question: z.string(), ...sourceFields }),
      annotations: { readOnlyHint: true },
    },
    async ({ question, ...named }, context) => {
      const task = taskOf(context);
      if (Object.keys(named).length === 0)
        return result(await askLibrary(library, question, (speech, asked) => minuta.ask(speech, asked, task)));
      const source = await read(services, named);
      const minutes = named.meeting === undefined ? null : library.get(named.meeting).minutes;
      const answer = await minuta.ask(minutes ?? source.transcript, question, task);
      const { answered, sentences, shareRead, transcript } = answer;
      return result({
        answered,
        sentences,
        cited: citedLines(transcript, sentences),
        closest: answered ? [] : linesOf(transcript, answer.closest),
        shareRead,
        warnings: [...source.warnings, ...answer.warnings],
      });
    },
  );

  server.registerTool(
    'condense',
    {
      description: `Cut a meeting down to a budget of tokens, in its own words, for you to read. ${ONE_SOURCE}`,
      inputSchema: z.strictObject({
        ...sourceFields,
        tokens: z.int().min(1).describe('The most tokens to return.'),
        query: z.string().optional().describe('Keep what bears on this question.'),
      }),
      annotations: { readOnlyHint: true },
    },
    async ({ tokens, query, ...named }, context) => {
      const { transcript, warnings } = await read(services, named);
      const { text } = await minuta.condense(transcript, { tokens, query, ...taskOf(context) });
      return { content: [text, ...warnings].map((part) => ({ type: 'text', text: part })) };
    },
  );
}
