import { type Command, InvalidArgumentError, Option } from 'commander';
import { MINUTES_FORMATS, type MinutesFormat } from '../render/options.ts';
import type { BatchFlags } from './batch-run.ts';
import { addCondenseOptions } from './condense-options.ts';
import { addEngineOptions } from './engine-options.ts';
import { example } from './help.ts';
import { citationsOption } from './minutes-output.ts';
import { positiveNumber, wholeNumber } from './numbers.ts';
import { addCorrectionOptions, layoutOption } from './transcript-options.ts';

const EXTENSIONS = 'vtt,srt,sbv,txt,md,docx,json,jsonl,csv,tsv,log';

export function addBatchCommand(program: Command): void {
  const command = program
    .command('batch')
    .description('write minutes for every transcript in a folder')
    .argument('<folder>', 'searched with its subfolders; each file is one meeting')
    .addHelpText('after', example('minuta batch transcripts --out minutes --format md,docx'));
  command
    .optionsGroup('Output:')
    .requiredOption('-o, --out <folder>', 'where a/call.vtt becomes a/call.vtt.md')
    .addOption(new Option('--format <formats>', `any of ${MINUTES_FORMATS}`).argParser(formats).default([], 'md'))
    .addOption(citationsOption())
    .option('--with-transcript', 'append the whole transcript')
    .option('--library', 'also store the meetings in the library')
    .option('--force', 'replace out-of-date minutes even if they were edited')
    .optionsGroup('Reading:')
    .addOption(
      new Option('--extensions <list>', 'the files to read').argParser(list).default(list(EXTENSIONS), EXTENSIONS),
    )
    .option('--watch', 'go on, and pick up new and changed files')
    .option('--settle <seconds>', 'how long a watched file must stay the same', positiveNumber, 10)
    .addOption(layoutOption());
  addCorrectionOptions(command)
    .optionsGroup('Queue:')
    .addOption(new Option('--queue <url>', 'have `minuta worker` do the work, through redis://...').env('MINUTA_QUEUE'))
    .option('--ahead <count>', 'the most meetings in the queue at once', wholeNumber, 500);
  addCondenseOptions(command.optionsGroup('Condensing:'));
  addEngineOptions(command.optionsGroup('Writer:')).action(async (folder: string, flags: BatchFlags) =>
    (await import('./batch-run.ts')).batch(folder, flags),
  );
}

function list(text: string): string[] {
  return text.toLowerCase().match(/[^\s,.*]+/g) ?? [];
}

function formats(text: string, earlier: MinutesFormat[]): MinutesFormat[] {
  const named = list(text).map((name) => {
    const format = MINUTES_FORMATS.find((known) => known === name);
    if (format) return format;
    throw new InvalidArgumentError(`Allowed choices are ${MINUTES_FORMATS.join(', ')}.`);
  });
  return [...new Set([...earlier, ...named])];
}
