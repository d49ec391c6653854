import Papa from 'papaparse';
import { InputError } from '../../core/errors.ts';
import { TIME } from '../time.ts';
import { judgeLabel } from './labels.ts';
import { type Reading, skipped } from './reading.ts';
import { findColumns, readRows } from './records.ts';

type Layout = { delimiter: string; names: string[]; firstRow: number };

const NO_SPEECH_COLUMN =
  'The table has no header row with a column of speech. Name its columns Speaker, Start and Text.';
const ONLY_TIME = new RegExp(String.raw`^(?:${TIME}|\d+(?:[.,]\d+)?)$`);

export function isTable(lines: string[]): boolean {
  return findLayout(lines) !== null;
}

export function readTable(lines: string[]): Reading {
  const layout = findLayout(lines);
  if (!layout) throw new InputError(NO_SPEECH_COLUMN);
  const { delimiter, names, firstRow } = layout;
  const columns = findColumns(names);
  if (columns.text.length === 0) throw new InputError(NO_SPEECH_COLUMN);
  const textAt = names.indexOf(columns.text[0]!);
  const rows: Record<string, string>[] = [];
  const rowLines: number[] = [];
  const damaged: number[] = [];
  for (const { cells, line } of parseRows(lines, firstRow, delimiter)) {
    if (cells.every((cell) => /^[\s:-]*$/.test(cell)) || cells.every((cell, index) => cell.trim() === names[index]))
      continue;
    while (cells.length > names.length && !cells.at(-1)!.trim()) cells.pop();
    // Typed by hand, speech keeps its commas without quotes around it.
    if (cells.length > names.length && textAt === names.length - 1) cells.push(cells.splice(textAt).join(delimiter));
    if (cells.length > names.length || cells.length <= textAt) damaged.push(line);
    else {
      rows.push(Object.fromEntries(names.map((name, index) => [name, cells[index] ?? ''])));
      rowLines.push(line);
    }
  }
  const reading = readRows(rows, columns);
  const untimed = reading.damaged
    .slice(0, 10)
    .map((index) => `The time at line ${rowLines[index]} is not understood, so it is estimated.`);
  return { ...reading, warnings: [...skipped('row', damaged), ...untimed] };
}

function parseRows(lines: string[], firstRow: number, delimiter: string): { cells: string[]; line: number }[] {
  const body = lines.slice(firstRow).join('\n');
  const { data, errors } = Papa.parse<string[]>(
    delimiter === '\t' ? body : body.replaceAll(`${delimiter} "`, `${delimiter}"`),
    { delimiter, newline: '\n' },
  );
  // One stray quote would swallow the rows after it, so such a file is read a line at a time.
  if (errors.length > 0)
    return lines
      .slice(firstRow)
      .map((text, index) => ({ cells: splitRow(text, delimiter), line: firstRow + index + 1 }));
  let next = firstRow + 1;
  return data.map((cells) => {
    const line = next;
    next += cells.join('').split('\n').length;
    return { cells, line };
  });
}

function splitRow(line: string, delimiter: string): string[] {
  const { data, errors } = Papa.parse<string[]>(line, { delimiter });
  return errors.length > 0 ? line.split(delimiter) : (data[0] ?? []);
}

/** Finds the header, which may stand under a title, or failing that works out what the columns hold. */
function findLayout(lines: string[]): Layout | null {
  const head = lines.slice(0, 30).map((line) => line.slice(0, 5000));
  for (const [index, line] of head.entries()) {
    for (const delimiter of ['\t', ',', ';', '|'].filter((each) => line.includes(each))) {
      const names = splitRow(line, delimiter).map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
      const { text, speaker, start, end } = findColumns(names);
      if (
        [text, speaker, start, end].filter((found) => found.length > 0).length >= 2 &&
        names.every((name) => name.length <= 40)
      )
        return { delimiter, names, firstRow: index + 1 };
    }
  }
  for (const delimiter of ['\t', ';', ',']) {
    const names = guessNames(head.join('\n'), delimiter);
    if (names) return { delimiter, names, firstRow: 0 };
  }
  return null;
}

function guessNames(head: string, delimiter: string): string[] | null {
  const all = Papa.parse<string[]>(head, { delimiter, skipEmptyLines: 'greedy' }).data;
  const rows = all.length > 10 ? all.slice(0, -1) : all;
  if (rows.length < 2 || rows[0]!.length < 2 || rows.some((row) => row.length !== rows[0]!.length)) return null;
  const times = ['start', 'end'];
  const names = rows[0]!.map((_, column) => {
    const cells = rows.map((row) => row[column]!.trim());
    if (cells.every((cell) => ONLY_TIME.test(cell))) return times.shift() ?? '';
    const short = cells.every((cell) => !/[:.?!]$|: /.test(cell) && judgeLabel(cell) !== 'speech');
    return short && (delimiter === '\t' || new Set(cells).size <= cells.length / 2) ? 'speaker' : 'text';
  });
  const count = (name: string): number => names.filter((each) => each === name).length;
  return count('text') === 1 && count('speaker') <= 1 && (count('speaker') === 1 || count('end') === 1) ? names : null;
}
