import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { InputError } from '../core/errors.ts';
import type { Transcript } from '../core/types.ts';
import type { Library } from '../library/library.ts';
import { countWords } from '../transcript/words.ts';
import { compactMinutes, linesOf, result } from './results.ts';

const annotations = { readOnlyHint: true, openWorldHint: false };
const meeting = z.string().describe('The id of a meeting in the library.');
const page = {
  limit: z.int().min(1).max(200).default(50),
  offset: z.int().min(0).default(0).describe('How many to skip. "total" says how many there are.'),
};

/** With its times and names, this is within what common clients accept from one call. */
const STRETCH = { words: 4000, utterances: 300 };

/** The tools that read the library. They load no model. */
export function addLibraryTools(server: McpServer, library: Library): void {
  server.registerTool(
    'search',
    {
      description:
        "Find words in the speech, minutes and titles of the user's meetings, the best match first. All must occur close together, in any form. Double quotes make a phrase; there is no other syntax.",
      inputSchema: z.strictObject({
        query: z.string(),
        meeting: meeting.optional(),
        limit: z.int().min(1).max(100).default(20),
      }),
      annotations,
    },
    ({ query, ...options }) =>
      result({ hits: library.search(query, options).map(({ snippet, ...hit }) => ({ ...hit, text: snippet.text })) }),
  );

  server.registerTool(
    'list_meetings',
    { description: "List the user's meetings, the newest first.", inputSchema: z.strictObject(page), annotations },
    ({ limit, offset }) => {
      const all = library.list().map(({ job, ...summary }) => ({ ...summary, job: job?.state ?? null }));
      return result({ total: all.length, meetings: all.slice(offset, offset + limit) });
    },
  );

  server.registerTool(
    'list_actions',
    {
      description: "List the open actions of the user's meetings, those of the newest meeting first.",
      inputSchema: z.strictObject({
        owner: z.string().optional().describe('A name. A first name is enough.'),
        all: z.boolean().default(false).describe('Include the actions that are done.'),
        ...page,
      }),
      annotations,
    },
    ({ limit, offset, ...filter }) => {
      const all = library.actions(filter);
      const meetingsWithoutMinutes = library.list().filter(({ hasMinutes }) => !hasMinutes).length;
      return result({ total: all.length, actions: all.slice(offset, offset + limit), meetingsWithoutMinutes });
    },
  );

  server.registerTool(
    'get_meeting',
    {
      description: "Fetch a meeting's minutes, with the user's edits and the speech that they cite.",
      inputSchema: z.strictObject({ meeting }),
      annotations,
    },
    ({ meeting }) => {
      const { id, title, date, duration, speakers, transcript, minutes } = library.get(meeting);
      const utterances = transcript.utterances.length;
      return result({ id, title, date, duration, speakers, utterances, minutes: minutes && compactMinutes(minutes) });
    },
  );

  server.registerTool(
    'get_transcript',
    {
      description:
        'Fetch a stretch of a meeting\'s speech, by utterance or by time. A long stretch is cut, and "next" is then the "from" with which to go on.',
      inputSchema: z.strictObject({
        meeting,
        from: z.int().min(0).optional().describe('The first utterance, counted from 0.'),
        to: z.int().min(0).optional().describe('The last utterance.'),
        start: z.number().min(0).optional().describe('Seconds from the start of the meeting.'),
        end: z.number().min(0).optional().describe('Seconds from the start of the meeting.'),
      }),
      annotations,
    },
    ({ meeting, ...bounds }) => {
      const { transcript } = library.get(meeting);
      const wanted = within(transcript, bounds);
      let words = 0;
      const shown = wanted.slice(0, STRETCH.utterances).filter((index, at) => {
        words += countWords(transcript.utterances[index]!.text);
        return at === 0 || words <= STRETCH.words;
      });
      const total = transcript.utterances.length;
      return result({ total, utterances: linesOf(transcript, shown), next: wanted[shown.length] ?? null });
    },
  );
}

function within(
  { utterances }: Transcript,
  bounds: { from?: number; to?: number; start?: number; end?: number },
): number[] {
  const { from = 0, to = Infinity, start = 0, end = Infinity } = bounds;
  if (to < from || end < start) throw new InputError('The stretch ends before it starts.');
  if ((bounds.start ?? bounds.end) !== undefined && utterances.every((utterance) => utterance.start === null))
    throw new InputError('This meeting has no times. Give "from" and "to".');
  let began = 0;
  return utterances.flatMap((utterance, index) => {
    began = utterance.start ?? began;
    return index >= from && index <= to && (utterance.end ?? began) >= start && began <= end ? [index] : [];
  });
}
