import type { MinutesFormat } from '../../render/options.ts';
import type { MeetingView } from '../protocol.ts';
import { api } from './api.ts';

export const FORMAT_NAMES: [MinutesFormat, string][] = [
  ['docx', 'Word'],
  ['html', 'Web page'],
  ['md', 'Markdown'],
  ['txt', 'Plain text'],
  ['csv', 'Actions as a spreadsheet'],
  ['json', 'JSON, with the transcript'],
];

const LONGEST_NAME = 60;

export async function download({ id, title, date }: MeetingView, format: MinutesFormat, cited: boolean): Promise<void> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await api.exported(id, format, cited ? 'inline' : 'none'));
  const name =
    (title ?? '')
      .replace(/[^\p{L}\p{M}\p{N}-]+/gu, ' ')
      .slice(0, LONGEST_NAME)
      .trim() || 'Minutes';
  link.download = `${date && !name.includes(date) ? `${date} ` : ''}${name}.${format}`;
  link.click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A clean copy, both formatted and plain, so that the mail program takes whichever it can. */
export async function copyForMail(id: string): Promise<void> {
  const text = async (format: MinutesFormat): Promise<string> => (await api.exported(id, format, 'none')).text();
  const flavours = Object.entries({
    // Without the head's styles it takes on those of the mail, and brings no dark background with it.
    'text/html': text('html').then((page) => page.replace(/<head>.*?<\/head>/s, '')),
    'text/plain': text('txt'),
  });
  if (isSecureContext) {
    // Safari allows the write only during the click, so it is handed promises.
    const blobs = flavours.map(([type, content]) => [type, content.then((part) => new Blob([part], { type }))]);
    return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  }
  // A page reached over plain HTTP from another machine has no clipboard API.
  const ready = await Promise.all(flavours.map(async ([type, content]) => [type, await content] as const));
  document.oncopy = (event) => {
    event.preventDefault();
    for (const [type, content] of ready) event.clipboardData?.setData(type, content);
  };
  const copied = document.execCommand('copy');
  document.oncopy = null;
  if (!copied) throw new Error('The browser did not allow the copy. Download the minutes instead.');
}
