import { type Command, Option } from 'commander';
import { DETAILS } from '../core/types.ts';
import { reconstructorOption } from './engine-options.ts';
import { positiveNumber, wholeNumber } from './numbers.ts';

/** The options of every command that condenses passages for a writer. */
export function addCondenseOptions(command: Command): Command {
  return command
    .addOption(new Option('--detail <level>', 'full reads every word (default: standard)').choices(DETAILS))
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
    .addOption(reconstructorOption());
}
