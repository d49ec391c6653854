import type { Command } from 'commander';
import { renderTranscript, TRANSCRIPT_FORMATS, type TranscriptFormat } from '../render/transcript.ts';
import { deliverOutput } from './deliver.ts';
import { example } from './help.ts';
import { notify } from './notify.ts';
import { addOutputOptions, type OutputFlags, planOutput } from './output.ts';
import { addTranscriptOptions, inputFiles, sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';

export function addReadCommand(program: Command): void {
  const command = program
    .command('read')
    .description('show the transcript as minuta understands it; loads no model')
    .argument('<files...>', 'the parts of one meeting and its chat, or - for standard input')
    .addHelpText('after', example('minuta read call.vtt --speaker "Speaker 1=Ana"'));
  addTranscriptOptions(addOutputOptions(command, TRANSCRIPT_FORMATS)).action(read);
}

async function read(files: string[], flags: TranscriptFlags & OutputFlags<TranscriptFormat>): Promise<void> {
  const plan = await planOutput(flags, TRANSCRIPT_FORMATS, inputFiles(files, flags));
  const { sources, options } = await sourcesFromFlags(files, flags);
  const { readTranscript } = await import('../transcript/read.ts');
  const { transcript, warnings } = await readTranscript(sources, options);
  notify(...warnings);
  await deliverOutput(plan, (format) => renderTranscript(transcript, format));
}
