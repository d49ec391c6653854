import type { Command } from 'commander';
import type { CondenseSettings, EngineOptions } from '../minutes/options.ts';
import { plainJson, plainLine } from '../render/plain.ts';
import { deliverOutput } from './deliver.ts';
import { wholeNumber } from './numbers.ts';
import { addOutputOptions, type OutputFlags, planOutput } from './output.ts';
import { showProgress } from './progress.ts';
import { addTranscriptOptions, inputFiles, sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';

const FORMATS = ['text', 'json'] as const;

type Flags = TranscriptFlags & OutputFlags<(typeof FORMATS)[number]> & CondenseSettings & EngineOptions;

export function addCondenseCommand(program: Command): void {
  const command = program
    .command('condense')
    .description("cut the meeting's own words to a budget, for any language model")
    .argument('<files...>', 'the parts of one meeting and its chat, or - for standard input')
    .requiredOption('--tokens <count>', "the budget, in tokens of OpenAI's o200k_base", wholeNumber)
    .option('--query <question>', 'keep what bears on this (default: what matters to the whole meeting)')
    .addHelpText('after', '\nExample:\n  minuta condense call.vtt --tokens 2000 --query "the budget"');
  addOutputOptions(command.optionsGroup('Output:'), FORMATS);
  addTranscriptOptions(command.optionsGroup('Reading:'));
  addScoringOptions(command.optionsGroup('Models:')).action(condense);
}

/** The options of a command that scores speech and writes none. */
export function addScoringOptions(command: Command): Command {
  return command
    .option('--reconstructor <folder>', 'another adapter for finding anchors')
    .option('--encoder <name>', 'another sentence encoder, BERT or RoBERTa: a hub name or a folder')
    .option('--threads <count>', 'cores to use (default: all)', wholeNumber);
}

async function condense(files: string[], flags: Flags): Promise<void> {
  const plan = await planOutput(flags, FORMATS, inputFiles(files, flags));
  const { sources, options } = await sourcesFromFlags(files, flags);
  const { Minuta } = await import('../worker/minuta.ts');
  const minuta = new Minuta(flags);
  const { onProgress, stop } = showProgress();
  const { tokens, query } = flags;
  const condensed = await minuta.condense(sources, { ...options, tokens, query, onProgress }).finally(() => {
    stop();
    return minuta.close();
  });
  for (const warning of condensed.warnings) console.error(`minuta: ${plainLine(warning)}`);
  await deliverOutput(plan, (format) => (format === 'json' ? plainJson(condensed) : condensed.text));
  console.error(`minuta: ${condensed.tokens} tokens of ${tokens}, counted in ${condensed.tokenizer}.`);
}
