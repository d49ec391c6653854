import type { Command } from 'commander';
import type { AskFlags } from './ask-file.ts';
import { addEngineOptions, encoderOption } from './engine-options.ts';
import { example } from './help.ts';
import { addOutputOptions } from './output.ts';
import { betaOption, chunksOption, methodOption } from './paper-options.ts';
import { addTranscriptOptions } from './transcript-options.ts';

export function addAskCommand(program: Command): void {
  const command = program
    .command('ask')
    .description('answer questions about a meeting, with citations')
    .argument('[file]', 'the transcript, or - for standard input')
    .argument('[questions...]', 'each in quotation marks; with none, they are asked for')
    .option('--library', 'ask across the stored meetings; every argument is then a question')
    .addHelpText('after', example('minuta ask call.vtt "Why did we drop the vendor?" "Who sends the order?"'));
  addOutputOptions(command.optionsGroup('Output:'), ['txt', 'json']);
  addTranscriptOptions(command.optionsGroup('Reading:'));
  // Stored meetings have been read already, and passing over --exclude would use what was meant to be left out.
  for (const option of command.options) if (option.helpGroupHeading === 'Reading:') option.conflicts('library');
  command
    .optionsGroup('Writer:')
    .addOption(
      methodOption("paper: Liu et al.'s BART, for meetings like those it was trained on (default: passages)").conflicts(
        'library',
      ),
    )
    .addOption(betaOption().conflicts('library'))
    .addOption(chunksOption().conflicts('library'))
    .addOption(encoderOption());
  addEngineOptions(command).action(
    async (file: string | undefined, questions: string[], flags: AskFlags & { library?: boolean }) =>
      flags.library
        ? (await import('./library-ask.ts')).askAboutLibrary(file === undefined ? [] : [file, ...questions], flags)
        : (await import('./ask-file.ts')).askAboutFile(file, questions, flags),
  );
}
