import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod';
import { checked } from '../core/checked.ts';
import { InputError } from '../core/errors.ts';
import { MAX_BYTES } from '../transcript/limits.ts';
import { readTranscript } from '../transcript/read.ts';

/** For the form around a file of the largest size. */
const FORM_BYTES = 2 ** 16;

export const sizeLimit = bodyLimit({
  maxSize: MAX_BYTES + FORM_BYTES,
  onError: () => {
    const message = `The upload is over the limit of ${MAX_BYTES / 2 ** 20} MiB.`;
    throw new HTTPException(413, { message });
  },
});

export async function jsonBody<Shape>({ req }: Context, shape: z.ZodType<Shape>): Promise<Shape> {
  return checked(shape, await req.json().catch(refuse('The request must be JSON.')));
}

const uploadSchema = z.object({
  files: z.array(z.instanceof(File)),
  title: z.string().optional(),
  date: z.string().optional(),
});

/** Only uploaded bytes reach the readers. To them a string is a path, and a request must never name one. */
export async function readUpload({ req }: Context): ReturnType<typeof readTranscript> {
  const form = await req.parseBody({ all: true }).catch(refuse('The request must be a form with files.'));
  const { files, title, date } = checked(uploadSchema, { ...form, files: [form.files ?? []].flat() });
  const sources = await Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  return readTranscript(sources, { title: title || undefined, date: date || undefined });
}

const refuse = (message: string) => (): never => {
  throw new InputError(message);
};
