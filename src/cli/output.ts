import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../core/errors.ts';
import { checkOutputFiles } from './output-files.ts';

/** The name that stands for standard output. */
export const STANDARD_OUTPUT = '-';

export type OutputFlags<Format extends string> = { output?: string[]; format?: Format; force?: boolean };
type Target<Format extends string> = { path: string; format: Format };
export type OutputPlan<Format extends string> = { targets: Target<Format>[]; force: boolean };

/** Extensions that name a format without being its name. */
const EXTENSIONS = new Map([
  ['markdown', 'md'],
  ['htm', 'html'],
  ['txt', 'text'],
  ['text', 'txt'],
]);

/** Adds `-o`, `--format` and `--force`. The first of the formats is the default. */
export function addOutputOptions(command: Command, formats: readonly string[]): Command {
  return command
    .option(
      '-o, --output <file>',
      'write to a file, in the format of its extension; may repeat, and - is standard output',
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .addOption(new Option('--format <format>', `the format to write, ${formats[0]} by default`).choices(formats))
    .option('--force', 'replace files that exist');
}

export function formatOfName<Format extends string>(path: string, formats: readonly Format[]): Format | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return formats.find((format) => format === extension || format === EXTENSIONS.get(extension));
}

/**
 * Settles where results go and in which format, and refuses now whatever would fail after the slow work.
 * The first of the formats is the default. No output may be one of `inputs`.
 */
export async function planOutput<Format extends string>(
  flags: OutputFlags<Format>,
  formats: readonly Format[],
  inputs: string[],
): Promise<OutputPlan<Format>> {
  const { output: paths = [STANDARD_OUTPUT], format: asked, force = false } = flags;
  const targets = paths.map((path) => {
    const named = path === STANDARD_OUTPUT ? (asked ?? formats[0]) : formatOfName(path, formats);
    const format = paths.length === 1 ? (asked ?? named) : (named ?? asked);
    if (format) return { path, format };
    throw new InputError(
      `The name "${path}" gives no format. Use the extension of one of ${formats.join(', ')}, or give --format.`,
    );
  });

  const printed = targets.filter(({ path }) => path === STANDARD_OUTPUT);
  if (printed.length > 1) throw new InputError('Standard output is named twice.');
  if (printed[0]?.format === 'docx' && process.stdout.isTTY) {
    throw new InputError('A Word file cannot be shown in a terminal. Give -o minutes.docx.');
  }
  await checkOutputFiles(
    paths.filter((path) => path !== STANDARD_OUTPUT),
    inputs,
    force,
  );
  return { targets, force };
}
