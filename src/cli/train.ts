import { Argument, type Command } from 'commander';
import { messageOf } from '../core/errors.ts';
import type { RecipeName, TrainOptions } from '../train/train.ts';
import { addModelOptions, encoderOption, reconstructorOption } from './engine-options.ts';
import { example } from './help.ts';
import { interruptible } from './interruption.ts';
import { notify } from './notify.ts';
import { positiveNumber, wholeNumber } from './numbers.ts';
import { fitOption, share } from './paper-options.ts';
import { showProgress } from './progress.ts';

type Trained = RecipeName | 'rater';
type Flags = Omit<TrainOptions, 'command'>;

export function addTrainCommand(program: Command): void {
  const command = program
    .command('train')
    .description("train a LoRA adapter, or the writer's rater; run the same command again to resume")
    .addArgument(
      new Argument('<recipe>').choices([
        'reconstructor',
        'writer',
        'spotter',
        'picker',
        'checker',
        'rater',
        'summarizer',
        'answerer',
      ]),
    )
    .requiredOption(
      '--data <folder>',
      'your own meetings or the public corpora; for the writer, spotter, picker, checker and rater, labelled passages',
    )
    .requiredOption('--out <folder>', 'where the adapter and its checkpoint go')
    .option('--steps <count>', 'optimiser steps', wholeNumber)
    .option('--batch <count>', 'examples in one pass', wholeNumber)
    .option('--accumulate <count>', 'passes in one step', wholeNumber)
    .option('--learning-rate <rate>', 'the peak learning rate', positiveNumber)
    .option('--rank <rank>', 'of the LoRA matrices', wholeNumber)
    .option('--validate-every <steps>', 'how often to measure the validation loss', wholeNumber)
    .option('--seed <seed>', 'decides the first weights and the order of examples', wholeNumber)
    .option('--meetings <folder>', 'spotter, writer, rater: labels of whole meetings, such as training/meetings')
    .option('--corpora <folder>', 'spotter, writer, rater: the public corpora, with the speech of those meetings')
    .addOption(fitOption('summarizer: how a long meeting is fitted to BART (default: buckets)'))
    .option('--views <count>', 'summarizer: times that each token is scored (default: 2)', wholeNumber)
    .option('--parts <count>', 'summarizer: parts of each public meeting to learn from too', wholeNumber)
    .addOption(reconstructorOption('summarizer: '))
    .option('--beta <weight>', 'answerer: of relevance in attention, from 0 to 1 (default: 0.6)', share)
    .option('--chunks <count>', 'answerer: the most in one example (default: 4)', wholeNumber)
    .addOption(encoderOption('answerer: '))
    .addHelpText('after', example('minuta train reconstructor --data transcripts --out runs/mine --steps 200'));
  addModelOptions(command).action((recipe: Trained, flags: Flags) =>
    // The step in hand is finished and saved.
    interruptible((signal) => run(recipe, flags, signal), { slow: true }),
  );
}

async function run(recipe: Trained, flags: Flags, signal: AbortSignal): Promise<void> {
  const [{ train }, { trainRater }] = [await import('../train/train.ts'), await import('../train/rater.ts')];
  const { onProgress, stop } = showProgress();
  const command = ['minuta', ...process.argv.slice(2)].join(' ');
  try {
    const options = { ...flags, command, onProgress, signal };
    const scores = recipe === 'rater' ? trainRater(options) : train(recipe, options).then((card) => card.scores);
    console.log(JSON.stringify(await scores.finally(stop)));
  } catch (error) {
    // A checkpoint that could not be saved must not pass for a clean stop.
    if (signal.aborted) notify(error === signal.reason ? 'Stopped. Run the same command to go on.' : messageOf(error));
    throw error;
  }
}
