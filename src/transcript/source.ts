import { createReadStream } from 'node:fs';
import { errorCode, InputError } from '../core/errors.ts';
import { checkSize, MAX_BYTES } from './limits.ts';
import { decodeText } from './text.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder. Name the transcript inside it.',
  EACCES: 'Permission to read the file was denied.',
};

/** The bytes of a file or stream. Reading stops just past the size limit, so that an endless input ends too. */
export async function readBytes(input: string | AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of typeof input === 'string' ? createReadStream(input, { highWaterMark: 2 ** 20 }) : input) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) break;
    }
  } catch (error) {
    const code = errorCode(error);
    throw new InputError(REASONS[code] ?? `The file cannot be read (${code || error}).`, { cause: error });
  }
  return Buffer.concat(chunks);
}

/** The text of a file or stream, with `name` at the start of any refusal. */
export async function readNamedText(input: string | AsyncIterable<Uint8Array>, name: string): Promise<string> {
  try {
    return await textOf(await readBytes(input));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

/** The text of a text or Word file. Anything else is refused by name. */
export async function textOf(bytes: Uint8Array): Promise<string> {
  const content = await contentOf(bytes);
  return typeof content === 'string' ? content : decodeText(content);
}

/** The same, except that a text file is not yet decoded. */
export async function contentOf(bytes: Uint8Array): Promise<string | Uint8Array> {
  const signature = Buffer.from(bytes.subarray(0, 5)).toString('latin1');
  if (signature.startsWith('PK\x03\x04')) {
    checkSize(bytes.length);
    const { wordText } = await import('./formats/word.ts');
    const text = wordText(bytes);
    if (text !== null) return text;
  } else if (signature !== '%PDF-' && !isBinary(decodeText(bytes.subarray(0, 4096)))) {
    checkSize(bytes.length);
    return bytes;
  }
  throw new InputError(await describeBinary(bytes));
}

function isBinary(opening: string): boolean {
  return (opening.replaceAll('\x1b', '').match(/[^\P{Cc}\s]/gu)?.length ?? 0) > Math.max(opening.length * 0.02, 1);
}

async function describeBinary(bytes: Uint8Array): Promise<string> {
  const { fileTypeFromBuffer } = await import('file-type');
  const { ext, mime } = (await fileTypeFromBuffer(bytes).catch(() => undefined)) ?? { ext: '', mime: '' };
  const [kind] = mime.split('/');
  if (kind === 'audio' || kind === 'video') {
    return `This is ${kind} (${ext}), and minuta reads transcripts. Download the meeting's transcript, or make one with a recogniser such as Whisper.`;
  }
  if (ext === 'pdf')
    return 'This is a PDF. Export the transcript as .docx, .vtt or text, or extract its text with pdftotext.';
  if (ext === 'cfb')
    return 'This is an old Word .doc or a password-protected Office file. Open it and save it as .docx, without a password.';
  if (ext === 'xlsx' || ext === 'ods') return 'This is a spreadsheet workbook. Save the sheet as CSV.';
  if (ext === 'odt') return 'This is an OpenDocument file. Save it as .docx or as plain text.';
  if (ext === 'zip' || ext === 'gz') return 'This is an archive. Unpack it and name the transcript inside.';
  return `This is a binary file${ext ? ` (${ext})` : ''}, not a transcript. Give text, subtitles, Word, CSV or JSON.`;
}
