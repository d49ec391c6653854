import { createRequire } from 'node:module';
import { unzipSync } from 'fflate';
import { InputError } from '../../core/errors.ts';
import { checkSize } from '../limits.ts';

// Importing this CommonJS package makes Node scan it for exports, which takes ten times as long as loading it.
const { SaxesParser }: typeof import('saxes') = createRequire(import.meta.url)('saxes');

/** Runs that are not on the page: deleted or moved text, and the second copy of a text box. */
const HIDDEN = new Set(['w:del', 'w:moveFrom', 'mc:Fallback', 'w:pPr']);

/** The text of a Word file, a line for each paragraph, line break or table row; null for any other archive. */
export function wordText(bytes: Uint8Array): string | null {
  try {
    const [body] = Object.values(
      unzipSync(bytes, {
        filter: ({ name, originalSize }) => {
          if (!/^\/?word\/document\d?\.xml$/.test(name)) return false;
          checkSize(originalSize, ' when unpacked');
          return true;
        },
      }),
    );
    return body ? bodyText(new TextDecoder().decode(body)) : null;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError('This Word file or archive is damaged or cut short. Download or save it again.', {
      cause: error,
    });
  }
}

function bodyText(xml: string): string {
  const parser = new SaxesParser();
  const pieces: string[] = [];
  let [hidden, cells, inText] = [0, 0, false];
  parser.on('opentag', ({ name }) => {
    if (HIDDEN.has(name)) hidden++;
    if (name === 'w:tc') cells++;
    inText = name === 'w:t';
    if (hidden > 0) return;
    if (name === 'w:br' || name === 'w:cr') pieces.push(cells > 0 ? ' ' : '\n');
    if (name === 'w:tab') pieces.push('\t');
    if (name === 'w:noBreakHyphen') pieces.push('-');
  });
  parser.on('text', (text) => {
    if (inText && hidden === 0) pieces.push(text);
  });
  parser.on('closetag', ({ name }) => {
    inText = false;
    if (HIDDEN.has(name)) hidden--;
    if (name === 'w:tc') cells--;
    if (name === 'w:p') pieces.push(cells > 0 ? ' ' : '\n');
    if (name === 'w:tc') pieces.push('\t');
    if (name === 'w:tr') pieces.splice(-1, 1, '\n');
  });
  parser.write(xml).close();
  return pieces.join('');
}
