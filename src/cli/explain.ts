import type { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import type { EngineOptions, ExplainChoices } from '../minutes/options.ts';
import { plainJson } from '../render/plain.ts';
import { deliverOutput } from './deliver.ts';
import { addScoringOptions } from './engine-options.ts';
import { example } from './help.ts';
import { positiveNumber, wholeNumber } from './numbers.ts';
import { addOutputOptions, type OutputFlags, planOutput } from './output.ts';
import { addTranscriptOptions, inputFiles, sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';
import { withMinuta } from './with-minuta.ts';

const FORMATS = ['html', 'json'] as const;

type Flags = TranscriptFlags & OutputFlags<(typeof FORMATS)[number]> & ExplainChoices & EngineOptions;

export function addExplainCommand(program: Command): void {
  const command = program
    .command('explain')
    .description('draw the scores, anchors, buckets and relevance of a meeting as one HTML file')
    .argument('<files...>', 'the parts of one meeting and its chat, or - for standard input')
    .option('--question <question>', 'also show what is relevant to this')
    .option('--buckets <count>', 'vectors that the meeting is pooled into (default: 1024)', wholeNumber)
    .option('--views <count>', 'times that each token is scored, up to 8 (default: 2)', wholeNumber)
    .option('--anchor-ratio <share>', 'of tokens that become anchors (default: 0.064)', positiveNumber)
    .addHelpText('after', example('minuta explain call.vtt --question "Who sends the order?" -o call.html'));
  addOutputOptions(command.optionsGroup('Output:'), FORMATS);
  addTranscriptOptions(command.optionsGroup('Reading:'));
  addScoringOptions(command.optionsGroup('Models:')).action(explain);
}

async function explain(files: string[], flags: Flags): Promise<void> {
  if (!flags.output && !flags.format && process.stdout.isTTY) {
    throw new InputError('The result is a web page. Give -o explained.html, and open that in a browser.');
  }
  const plan = await planOutput(flags, FORMATS, inputFiles(files, flags));
  const { sources, options } = await sourcesFromFlags(files, flags);
  const choices: ExplainChoices = flags;
  const explanation = await withMinuta(flags, (minuta, task) =>
    minuta.explain(sources, { ...choices, ...options, ...task }),
  );
  const { renderExplanation } = await import('../render/explain.ts');
  await deliverOutput(plan, (format) => (format === 'json' ? plainJson(explanation) : renderExplanation(explanation)));
}
