import { Argument, type Command } from 'commander';
import type { RecipeName, TrainOptions } from '../train/train.ts';
import { addModelOptions } from './engine-options.ts';
import { positiveNumber, wholeNumber } from './numbers.ts';
import { fitOption, share } from './paper-options.ts';
import { showProgress } from './progress.ts';

export function addTrainCommand(program: Command): void {
  const command = program
    .command('train')
    .description('train a LoRA adapter; run the same command again to resume')
    .addArgument(new Argument('<recipe>').choices(['reconstructor', 'writer', 'summarizer', 'answerer']))
    .requiredOption('--data <folder>', 'your own meetings or the public corpora; for the writer, labelled passages')
    .requiredOption('--out <folder>', 'where the adapter and its checkpoint go')
    .option('--steps <count>', 'optimiser steps', wholeNumber)
    .option('--batch <count>', 'examples in one pass', wholeNumber)
    .option('--accumulate <count>', 'passes in one step', wholeNumber)
    .option('--learning-rate <rate>', 'the peak learning rate', positiveNumber)
    .option('--rank <rank>', 'of the LoRA matrices', wholeNumber)
    .option('--validate-every <steps>', 'how often to measure the validation loss', wholeNumber)
    .option('--seed <seed>', 'decides the first weights and the order of examples', wholeNumber)
    .addOption(fitOption('summarizer: how a long meeting is fitted to BART (default: buckets)'))
    .option('--views <count>', 'summarizer: times that each token is scored (default: 2)', wholeNumber)
    .option('--reconstructor <folder>', 'summarizer: another adapter for finding anchors')
    .option('--beta <weight>', 'answerer: of relevance in attention, from 0 to 1 (default: 0.6)', share)
    .option('--chunks <count>', 'answerer: the most in one example (default: 4)', wholeNumber)
    .option('--encoder <name>', 'answerer: another sentence encoder')
    .addHelpText('after', '\nExample:\n  minuta train reconstructor --data transcripts --out runs/mine --steps 200');
  addModelOptions(command).action(async (recipe: RecipeName, flags: Omit<TrainOptions, 'command'>) => {
    const { train } = await import('../train/train.ts');
    const { onProgress, stop } = showProgress();
    // The first Ctrl-C lets the step end and saves it; a second one stops at once.
    const interruption = new AbortController();
    process.once('SIGINT', () => interruption.abort(new Error('Stopped. Run the same command to go on.')));
    const typed = ['minuta', ...process.argv.slice(2)].join(' ');
    const card = await train(recipe, { ...flags, command: typed, onProgress, signal: interruption.signal }).finally(
      stop,
    );
    console.log(JSON.stringify(card.scores));
  });
}
