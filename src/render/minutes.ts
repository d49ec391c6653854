import { InputError } from '../core/errors.ts';
import type { Minutes } from '../core/types.ts';
import { renderHtml } from './html.ts';
import { MINUTES_FORMATS, type MinutesFormat, type RenderOptions } from './options.ts';
import { outlineOf } from './outline.ts';
import { plainJson } from './plain.ts';
import { renderText } from './text.ts';

export type { MinutesFormat, RenderOptions };

/**
 * Word comes back as bytes and the rest as text. CSV holds the actions only.
 *
 * @example
 * await writeFile('minutes.docx', await renderMinutes(minutes, 'docx', { citations: 'none' }));
 */
export async function renderMinutes(
  minutes: Minutes,
  format: MinutesFormat,
  options: RenderOptions = {},
): Promise<string | Uint8Array> {
  if (!MINUTES_FORMATS.includes(format)) {
    throw new InputError(`Minutes can be written as ${MINUTES_FORMATS.join(', ')}, not as "${format}".`);
  }
  if (format === 'json') {
    // The transcript goes last, so that what people edit is at the top of the file.
    const { transcript, ...rest } = minutes;
    return plainJson({ ...rest, transcript });
  }
  const outline = outlineOf(minutes, options);
  if (format === 'docx') return (await import('./docx.ts')).renderDocx(outline);
  if (format === 'csv') return (await import('./csv.ts')).renderCsv(outline);
  if (options.template !== undefined)
    return (await import('./template.ts')).renderTemplate(options.template, outline, format);
  return format === 'html' ? renderHtml(outline) : renderText(outline, format);
}
