import type { Command } from 'commander';
import type { CondenseSettings, EngineOptions } from '../minutes/options.ts';
import { plainJson } from '../render/plain.ts';
import { deliverOutput } from './deliver.ts';
import { addScoringOptions } from './engine-options.ts';
import { example } from './help.ts';
import { notify } from './notify.ts';
import { wholeNumber } from './numbers.ts';
import { addOutputOptions, type OutputFlags, planOutput } from './output.ts';
import { addTranscriptOptions, inputFiles, sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';
import { withMinuta } from './with-minuta.ts';

const FORMATS = ['text', 'json'] as const;

type Flags = TranscriptFlags & OutputFlags<(typeof FORMATS)[number]> & CondenseSettings & EngineOptions;

export function addCondenseCommand(program: Command): void {
  const command = program
    .command('condense')
    .description("cut the meeting's own words to a budget, for any language model")
    .argument('<files...>', 'the parts of one meeting and its chat, or - for standard input')
    .requiredOption('--tokens <count>', "the budget, in tokens of OpenAI's o200k_base", wholeNumber)
    .option('--query <question>', 'keep what bears on this (default: what matters to the whole meeting)')
    .addHelpText('after', example('minuta condense call.vtt --tokens 2000 --query "the budget"'));
  addOutputOptions(command.optionsGroup('Output:'), FORMATS);
  addTranscriptOptions(command.optionsGroup('Reading:'));
  addScoringOptions(command.optionsGroup('Models:')).action(condense);
}

async function condense(files: string[], flags: Flags): Promise<void> {
  const plan = await planOutput(flags, FORMATS, inputFiles(files, flags));
  const { sources, options } = await sourcesFromFlags(files, flags);
  const { tokens, query } = flags;
  const condensed = await withMinuta(flags, (minuta, task) =>
    minuta.condense(sources, { ...options, tokens, query, ...task }),
  );
  await deliverOutput(plan, (format) => (format === 'json' ? plainJson(condensed) : condensed.text));
  notify(`${condensed.tokens} tokens of ${tokens}, counted in ${condensed.tokenizer}.`);
}
