import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../../core/errors.ts';
import { checkLines } from '../limits.ts';
import { isChat, readChat } from './chat.ts';
import { isIrc, readIrc } from './irc.ts';
import { isJson, readJson } from './json.ts';
import type { Layout } from './layouts.ts';
import { readProse } from './prose.ts';
import type { Reading } from './reading.ts';
import { isSubtitles, readSubtitles } from './subtitles.ts';
import { isTable, readTable } from './table.ts';

/** Reads text as the given layout, or as the one that its content shows. `roll` holds names known to be people. */
export async function readText(content: string, from: Layout | undefined, roll: string[]): Promise<Reading> {
  const text = unwrap(content);
  if (!text.trim()) throw new InputError('The file is empty.');
  if (from ? from === 'json' : isJson(text)) return readJson(text);
  checkLines(text);
  const lines = text.split(/\r{0,2}\n|[\r\u2028\u2029\v\f]/);
  switch (from ?? recognise(lines)) {
    case 'vtt':
    case 'srt':
    case 'sbv':
      return readSubtitles(lines, roll);
    case 'csv':
    case 'tsv':
      return readTable(lines);
    case 'chat':
      return readChat(lines);
    case 'irc':
      return readIrc(lines);
    default:
      return readProse(lines, roll);
  }
}

/** Takes off what copying adds: a terminal's colours, or the code fence of a chat or wiki. Lines keep their numbers. */
function unwrap(content: string): string {
  const text = (content.includes('\x1b') ? stripVTControlCharacters(content) : content).replace(/^\ufeff+/, '');
  return text.trimStart().startsWith('```')
    ? text
        .replace(/```\w*/, '')
        .trimEnd()
        .replace(/```$/, '')
    : text;
}

function recognise(lines: string[]): Layout {
  const opening = lines.find((line) => line.trim())!.trimStart();
  if (opening.startsWith('{\\rtf')) throw new InputError('This is an RTF document. Save it as .docx or as plain text.');
  if (/^<(?:!doctype|html|\?xml)/i.test(opening)) {
    throw new InputError(
      'This is a web page or XML, perhaps a sign-in page. Download the transcript itself, as .vtt, .docx or text.',
    );
  }
  if (isSubtitles(lines)) return 'vtt';
  if (isChat(lines)) return 'chat';
  if (isIrc(lines)) return 'irc';
  return isTable(lines) ? 'csv' : 'text';
}
