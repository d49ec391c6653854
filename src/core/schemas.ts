import * as z from 'zod';
import { LANGUAGES, type Minutes, type Transcript } from './types.ts';

// Objects are loose because the contract lets later versions add fields.

const day = z.iso.date('expected a date such as 2025-03-11');
const seconds = z.number().nonnegative().nullable().describe('Seconds from the start of the meeting.');

const utterance = z.looseObject({
  speaker: z.string().nullable(),
  start: seconds,
  end: seconds,
  text: z.string(),
  approximate: z.boolean().optional().describe('The start was interpolated.'),
  chat: z.boolean().optional().describe('Typed in the chat, not spoken.'),
});

export const transcriptSchema: z.ZodType<Transcript> = z.looseObject({
  title: z.string().nullable(),
  date: day.nullable(),
  utterances: z.array(utterance),
  attendees: z.array(z.string()).optional().describe('The roll, when one was given.'),
  agenda: z.array(z.string()).optional().describe("The agenda's headings, when they were given."),
});

const item = z
  .looseObject({
    id: z.string(),
    text: z.string().regex(/\S/, 'expected some text'),
    citations: z
      .array(z.int().nonnegative())
      .max(4)
      .describe('Indexes into transcript.utterances, the strongest first. Only an item from the user may have none.'),
    origin: z
      .enum(['model', 'quote', 'user'])
      .describe("Written by the model, quoted because the model's sentence failed its check, or edited by hand."),
  })
  .meta({ id: 'item' });

const action = item.extend({
  owner: z.string().nullable().describe("A speaker's exact label, or a name that was said."),
  due: z.string().nullable().describe('The deadline in the words that were said.'),
  dueDate: day.nullable().describe("The deadline, when the meeting's date settles it."),
  done: z.boolean(),
});

export const minutesSchema: z.ZodType<Minutes> = z
  .looseObject({
    version: z.literal(1),
    language: z.enum(LANGUAGES).optional().describe('The language of the minutes. English when absent.'),
    summary: z.array(item),
    decisions: z.array(item),
    actions: z.array(action),
    problems: z.array(item),
    topics: z.array(
      z.looseObject({
        title: z.string(),
        notes: z.array(item),
        asked: z.boolean().optional().describe('The title is a question that the user put.'),
      }),
    ),
    method: z.literal('paper').optional().describe('Only a summary was written; the rest was not looked for.'),
    anchors: z.array(z.int().nonnegative()).optional().describe('How many anchors each utterance holds.'),
    dropped: z.int().nonnegative().describe("How many of the model's sentences failed their check and were left out."),
    warnings: z.array(z.string()),
    transcript: transcriptSchema,
  })
  .superRefine(checkCitations)
  .meta({ title: 'Minutes', description: 'Minutes written by minuta, with the whole transcript that they cite.' });

function checkCitations(minutes: Minutes, context: z.RefinementCtx): void {
  const count = minutes.transcript.utterances.length;
  const sections = [
    ...(['summary', 'decisions', 'actions', 'problems'] as const).map((key) => ({ path: [key], items: minutes[key] })),
    ...minutes.topics.map(({ notes }, index) => ({ path: ['topics', index, 'notes'], items: notes })),
  ];
  for (const { path, items } of sections) {
    items.forEach(({ citations, origin }, index) => {
      const report = (message: string): void =>
        context.addIssue({ code: 'custom', path: [...path, index, 'citations'], message });
      const missing = citations.find((citation) => citation >= count);
      if (missing !== undefined)
        report(`there is no utterance ${missing}; the transcript has ${count}, counted from 0`);
      if (citations.length === 0 && origin !== 'user') report('expected a citation, or "origin": "user"');
    });
  }
}
