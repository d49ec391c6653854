import { type Command, Option } from 'commander';
import { InputError } from '../core/errors.ts';
import { type Corrections, parseCorrections } from '../transcript/corrections.ts';
import { LAYOUTS, type Layout } from '../transcript/formats/layouts.ts';
import type { ReadOptions, Source } from '../transcript/read.ts';
import { readTextFile } from './text-file.ts';

export type CorrectionFlags = { speaker?: string[]; replace?: string[]; glossary?: string };

export type TranscriptFlags = CorrectionFlags & {
  from?: Layout;
  title?: string;
  date?: string;
  clock?: string;
  attendees?: string[];
  agenda?: string;
  start?: string;
  end?: string;
  exclude?: string[];
};

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds `--speaker`, `--replace` and `--glossary`. */
export function addCorrectionOptions(command: Command): Command {
  return command
    .option('--speaker <old=new>', 'rename or merge a speaker, as "Speaker 1=Ana" (repeatable)', collect)
    .option('--replace <old=new>', 'correct a misheard word, as "pre-door=Praetor" (repeatable)', collect)
    .option('--glossary <file>', 'a file of corrections, one old=new a line');
}

export const layoutOption = (): Option =>
  new Option('--from <layout>', 'the layout of the files (default: recognised)').choices(LAYOUTS);

/** Adds every option that says how to read a transcript. */
export function addTranscriptOptions(command: Command): Command {
  command
    .addOption(layoutOption())
    .option('--title <title>', "the meeting's title")
    .option('--date <YYYY-MM-DD>', "the meeting's date")
    .option('--attendees <names>', 'the roll, between commas, or semicolons if a name has a comma', collect)
    .option('--agenda <file>', 'a file of headings, one a line')
    .option('--start <time>', 'leave out the speech before this time, as 4:30')
    .option('--end <time>', 'leave out the speech after this time')
    .option('--exclude <from-to>', 'leave out a passage, as 40:00-55:00 (repeatable)', collect)
    .option('--clock <time>', 'the time of day when the recording began, to place a saved chat');
  return addCorrectionOptions(command);
}

/** The corrections that the flags ask for. `--replace` wins over the glossary. */
export async function correctionsFromFlags(
  flags: CorrectionFlags,
): Promise<{ speakers: Corrections; replace: Corrections }> {
  const glossary = (await linesOf(flags.glossary)).filter((line) => !line.startsWith('#'));
  return {
    speakers: parseCorrections(flags.speaker ?? [], '--speaker'),
    replace: {
      ...parseCorrections(glossary, `Each line of ${flags.glossary}`),
      ...parseCorrections(flags.replace ?? [], '--replace'),
    },
  };
}

/** Every file that a command reads, so that none of them is written over. */
export function inputFiles(files: string[], { agenda, glossary }: TranscriptFlags): string[] {
  return [...files, agenda, glossary].filter((file) => file !== undefined);
}

/** The arguments of `readTranscript`. `-` is standard input. */
export async function sourcesFromFlags(
  files: string[],
  flags: TranscriptFlags,
): Promise<{ sources: Source[]; options: ReadOptions }> {
  const { readBytes } = await import('../transcript/source.ts');
  if (files.filter((file) => file === '-').length > 1)
    throw new InputError('Standard input (-) can be read only once.');
  const { from, title, date, clock, start, end, exclude } = flags;
  const attendees = flags.attendees?.flatMap(splitNames);
  const agenda = (await linesOf(flags.agenda))
    .map(toHeading)
    .filter((heading) => /\p{L}/u.test(heading) && !/^agenda:?$/i.test(heading));
  const corrections = await correctionsFromFlags(flags);
  const sources = await Promise.all(
    files.map(
      async (file): Promise<Source> =>
        file === '-' ? { bytes: await readBytes(process.stdin), name: 'standard input' } : file,
    ),
  );
  return { sources, options: { from, title, date, clock, start, end, exclude, attendees, agenda, ...corrections } };
}

function splitNames(list: string): string[] {
  const names = list.split(/[;\n]/.test(list) ? /[;\n]/ : /,(?![^(]*\))/);
  return names.map((name) => name.trim()).filter(Boolean);
}

/** A line of an agenda without its bullet, number or Markdown. */
function toHeading(line: string): string {
  return line.replace(/^(?:(?:#+|[-*•–]|\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+|[a-z][.)])\s+)+/, '').replaceAll('**', '');
}

async function linesOf(path: string | undefined): Promise<string[]> {
  if (path === undefined) return [];
  const lines = (await readTextFile(path)).split(/[\r\n]+/);
  return lines.map((line) => line.trim()).filter(Boolean);
}
