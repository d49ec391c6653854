import type { Command } from 'commander';
import type { AskFlags } from './ask-session.ts';
import { addEngineOptions } from './engine-options.ts';
import { addOutputOptions } from './output.ts';
import { addTranscriptOptions } from './transcript-options.ts';

export function addAskCommand(program: Command): void {
  const command = program
    .command('ask')
    .description('answer questions about a meeting, with citations')
    .argument('[file]', 'the transcript, or - for standard input')
    .argument('[questions...]', 'each in quotation marks; with none, they are asked for')
    .addHelpText('after', '\nExample:\n  minuta ask call.vtt "Why did we drop the vendor?" "Who sends the order?"');
  addOutputOptions(command.optionsGroup('Output:'), ['txt', 'json']);
  addTranscriptOptions(command.optionsGroup('Reading:'));
  addEngineOptions(command.optionsGroup('Writer:')).action(
    async (file: string | undefined, questions: string[], flags: AskFlags) =>
      (await import('./ask-session.ts')).askAboutFile(file, questions, flags),
  );
}
