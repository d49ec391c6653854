import type { Command } from 'commander';
import type { EngineOptions, MinutesOptions } from '../minutes/options.ts';
import { addCondenseOptions } from './condense-options.ts';
import { addEngineOptions } from './engine-options.ts';
import { example } from './help.ts';
import {
  addMinutesOutputOptions,
  deliverMinutes,
  type MinutesOutputFlags,
  planMinutesOutput,
} from './minutes-output.ts';
import { methodOption } from './paper-options.ts';
import { readQuestions } from './text-file.ts';
import { addTranscriptOptions, inputFiles, sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';
import { withMinuta } from './with-minuta.ts';

type Flags = TranscriptFlags & MinutesOutputFlags & MinutesOptions & EngineOptions & { ask?: string };

export function addSummarizeCommand(program: Command): void {
  const command = program
    .command('summarize', { isDefault: true })
    .description('write minutes; this is the default command')
    .argument('<files...>', 'the parts of one meeting and its chat, or - for standard input')
    .option('--ask <file>', 'add a section for each question in this file, one a line')
    .addHelpText('after', example('minuta call.vtt --date 2025-03-11 -o minutes.docx -o minutes.json'));
  addMinutesOutputOptions(command.optionsGroup('Output:'));
  addTranscriptOptions(command.optionsGroup('Reading:'));
  addCondenseOptions(command.optionsGroup('Condensing:'));
  const paper = "paper: Tan et al.'s BART, for meetings like those it was trained on; writes only a summary";
  addEngineOptions(command.optionsGroup('Writer:').addOption(methodOption(`${paper} (default: passages)`))).action(
    summarize,
  );
}

async function summarize(files: string[], flags: Flags): Promise<void> {
  const plan = await planMinutesOutput(flags, inputFiles([...files, ...(flags.ask ? [flags.ask] : [])], flags));
  const questions = await readQuestions(flags.ask);
  const { sources, options } = await sourcesFromFlags(files, flags);
  const settings: MinutesOptions = flags;
  const minutes = await withMinuta(flags, (minuta, task) =>
    minuta.summarize(sources, { ...settings, ...options, questions, ...task }),
  );
  await deliverMinutes(plan, minutes);
}
