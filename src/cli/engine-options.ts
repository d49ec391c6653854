import { type Command, Option } from 'commander';
import { wholeNumber } from './numbers.ts';

/** The options of every command that runs a model. */
export function addEngineOptions(command: Command): Command {
  return command
    .option('--model <name>', 'another checkpoint of the same family: a hub name or a folder')
    .option('--adapter <folder>', 'a LoRA adapter for that model')
    .addOption(new Option('--precision <kind>', 'fp32 is the slow reference (default: int8)').choices(['int8', 'fp32']))
    .option('--threads <count>', 'cores to use (default: all)', wholeNumber);
}
