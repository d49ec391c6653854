import { stringify } from 'csv-stringify/sync';
import type { Outline } from './outline.ts';

/** The same in every language, so that one import rule in a tracker serves every meeting. */
const COLUMNS = ['action', 'owner', 'due', 'due_date', 'done', 'note', 'source', 'link', 'meeting', 'meeting_date'];

export function renderCsv({ actions, title, date }: Outline): string {
  const rows = actions.map(({ text, owner, due, dueDate, done, mark, source, citations }) => {
    const link = citations.find(({ url }) => url)?.url;
    return [text, owner, due, dueDate, String(done), mark, source, link, title, date];
  });
  return stringify([COLUMNS, ...rows], {
    // Without the mark, Excel misreads accents.
    bom: true,
    escape_formulas: true,
    // Where the list separator is a semicolon, what follows an unquoted one would start a cell.
    quoted_match: ';',
    record_delimiter: 'windows',
  });
}
