import { type Command, Option } from 'commander';
import type { EngineOptions, MinutesOptions } from '../minutes/options.ts';
import { plainLine } from '../render/plain.ts';
import { addEngineOptions } from './engine-options.ts';
import {
  addMinutesOutputOptions,
  deliverMinutes,
  type MinutesOutputFlags,
  planMinutesOutput,
} from './minutes-output.ts';
import { positiveNumber, wholeNumber } from './numbers.ts';
import { methodOption } from './paper-options.ts';
import { showProgress } from './progress.ts';
import { readQuestions } from './text-file.ts';
import { addTranscriptOptions, inputFiles, sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';

type Flags = TranscriptFlags & MinutesOutputFlags & MinutesOptions & EngineOptions & { ask?: string };

export function addSummarizeCommand(program: Command): void {
  const command = program
    .command('summarize', { isDefault: true })
    .description('write minutes; this is the default command')
    .argument('<files...>', 'the parts of one meeting and its chat, or - for standard input')
    .option('--ask <file>', 'add a section for each question in this file, one a line')
    .addHelpText('after', '\nExample:\n  minuta call.vtt --date 2025-03-11 -o minutes.docx -o minutes.json');
  addMinutesOutputOptions(command.optionsGroup('Output:'));
  addTranscriptOptions(command.optionsGroup('Reading:'));
  addCondenseOptions(command.optionsGroup('Condensing:'));
  const paper = "paper: Tan et al.'s BART, for meetings like those it was trained on; writes only a summary";
  addEngineOptions(command.optionsGroup('Writer:').addOption(methodOption(`${paper} (default: passages)`))).action(
    summarize,
  );
}

export function addCondenseOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--detail <level>', 'full reads every word (default: standard)').choices([
        'brief',
        'standard',
        'full',
      ]),
    )
    .addOption(
      new Option('--condense <how>', 'how a passage is cut down (default: sentences)').choices([
        'sentences',
        'buckets',
      ]),
    )
    .option('--views <count>', 'times that each token is scored (default: 2)', wholeNumber)
    .option('--window <sentences>', 'context from which a sentence is reconstructed (default: 8)', wholeNumber)
    .option('--anchor-ratio <share>', 'of tokens that become anchors (default: 0.064)', positiveNumber)
    .addOption(new Option('--aggregation <how>', 'of the views (default: vote)').choices(['vote', 'average']))
    .option('--reconstructor <folder>', 'another adapter for finding anchors');
}

async function summarize(files: string[], flags: Flags): Promise<void> {
  const plan = await planMinutesOutput(flags, inputFiles([...files, ...(flags.ask ? [flags.ask] : [])], flags));
  const questions = await readQuestions(flags.ask);
  const { sources, options } = await sourcesFromFlags(files, flags);
  const { Minuta } = await import('../worker/minuta.ts');
  const minuta = new Minuta(flags);
  const { onProgress, stop } = showProgress();
  const settings: MinutesOptions = flags;
  const minutes = await minuta.summarize(sources, { ...settings, ...options, questions, onProgress }).finally(() => {
    stop();
    return minuta.close();
  });
  for (const warning of minutes.warnings) console.error(`minuta: ${plainLine(warning)}`);
  await deliverMinutes(plan, minutes);
}
