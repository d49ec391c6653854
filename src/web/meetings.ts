import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod';
import { checked } from '../core/checked.ts';
import { InputError } from '../core/errors.ts';
import { DETAILS } from '../core/types.ts';
import { speakersOf } from '../library/contents.ts';
import type { Library } from '../library/library.ts';
import { SECTIONS, type StoredMeeting } from '../library/types.ts';
import { renderMinutes } from '../render/minutes.ts';
import { CITATION_STYLES, MINUTES_FORMATS } from '../render/options.ts';
import { countWords } from '../transcript/words.ts';
import { bare, type Jobs } from './jobs.ts';
import type { BareMinutes, MeetingView, Preview } from './protocol.ts';
import { jsonBody, readUpload } from './requests.ts';

const runSchema = z.object({ detail: z.enum(DETAILS) });
const changeSchema = z
  .object({
    text: z.string(),
    owner: z.string().nullable(),
    due: z.string().nullable(),
    dueDate: z.string().nullable(),
  })
  .partial();
const newItemSchema = changeSchema.extend({ kind: z.enum(SECTIONS), citations: z.array(z.int()) });
const exportSchema = z.object({ format: z.enum(MINUTES_FORMATS), citations: z.enum(CITATION_STYLES).optional() });

const minutesOf = ({ minutes }: StoredMeeting): BareMinutes | null => minutes && bare(minutes);
const viewOf = (meeting: StoredMeeting): MeetingView => ({ ...meeting, minutes: minutesOf(meeting) });

/** Adding, reading, editing and exporting meetings. */
export function meetingRoutes(library: Library, jobs: Jobs): Hono {
  const routes = new Hono();

  routes.post('/previews', async (c) => {
    const { transcript } = await readUpload(c);
    const { title, date, utterances } = transcript;
    const words = utterances.reduce((sum, { text }) => sum + countWords(text), 0);
    return c.json({ title, date, speakers: speakersOf(transcript), words } satisfies Preview);
  });

  routes.get('/meetings', (c) => c.json(library.list()));
  routes.post('/meetings', async (c) => {
    const { transcript, warnings } = await readUpload(c);
    const { id, added } = library.add(transcript, warnings);
    if (!library.get(id).hasMinutes) jobs.start(id);
    return c.json({ id, added });
  });

  routes.use('/meetings/:id/*', (c, next) => {
    if (library.has(c.req.param('id'))) return next();
    throw new HTTPException(404, { message: 'This meeting is not in the library. It may have been removed.' });
  });
  routes.get('/meetings/:id', (c) => c.json(viewOf(library.get(c.req.param('id')))));
  routes.delete('/meetings/:id', (c) => {
    jobs.cancel(c.req.param('id'));
    library.remove(c.req.param('id'));
    return c.json(null);
  });

  routes.get('/meetings/:id/run', (c) => c.json(jobs.view(c.req.param('id'))));
  routes.post('/meetings/:id/run', async (c) => {
    jobs.start(c.req.param('id'), await jsonBody(c, runSchema));
    return c.json(jobs.view(c.req.param('id')));
  });
  routes.delete('/meetings/:id/run', (c) => {
    jobs.cancel(c.req.param('id'));
    return c.json(jobs.view(c.req.param('id')));
  });

  routes.post('/meetings/:id/items', async (c) => {
    const item = await jsonBody(c, newItemSchema);
    return c.json(minutesOf(library.addItem(c.req.param('id'), item)));
  });
  routes.patch('/meetings/:id/items/:item', async (c) => {
    const change = await jsonBody(c, changeSchema);
    return c.json(minutesOf(library.correctItem(c.req.param('id'), c.req.param('item'), change)));
  });
  routes.delete('/meetings/:id/items/:item', (c) =>
    c.json(minutesOf(library.deleteItem(c.req.param('id'), c.req.param('item')))),
  );
  routes.put('/meetings/:id/items/:item/done', async (c) => {
    const done = await jsonBody(c, z.boolean());
    return c.json(minutesOf(library.tickAction(c.req.param('id'), c.req.param('item'), done)));
  });
  routes.patch('/meetings/:id/speakers', async (c) => {
    const { from, to } = await jsonBody(c, z.object({ from: z.string(), to: z.string() }));
    return c.json(viewOf(library.renameSpeaker(c.req.param('id'), from, to)));
  });

  routes.get('/meetings/:id/export', async (c) => {
    const { format, citations } = checked(exportSchema, c.req.query());
    const { id, minutes } = library.get(c.req.param('id'));
    if (!minutes) throw new InputError('This meeting has no minutes yet.');
    // Always a download, so that no document made from a transcript is ever shown as a page of this server.
    return c.body(Buffer.from(await renderMinutes(minutes, format, { citations })), 200, {
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': `attachment; filename="${id}.${format}"`,
    });
  });

  return routes;
}
