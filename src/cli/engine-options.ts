import { type Command, Option } from 'commander';
import { DEVICES } from '../core/devices.ts';
import { LANGUAGES } from '../core/types.ts';
import { positiveNumber, wholeNumber } from './numbers.ts';

/** The options of every command that writes minutes or answers. */
export function addEngineOptions(command: Command): Command {
  return addServerOptions(addModelOptions(command))
    .addOption(checkerOption())
    .addOption(spotterOption())
    .addOption(pickerOption())
    .addOption(
      new Option('--language <code>', "with --llm, translate the result (default: the meeting's)").choices(LANGUAGES),
    );
}

export function addServerOptions(command: Command): Command {
  return command
    .option('--llm <url>', 'send the speech to an OpenAI-compatible server, whose --model is then the writer')
    .option('--llm-context <tokens>', "the server's context size (default: 4096)", wholeNumber)
    .option('--llm-timeout <seconds>', 'the wait for one reply (default: 300)', positiveNumber);
}

/** The options of every command that runs a model on this machine. */
export function addModelOptions(command: Command): Command {
  return addHardwareOptions(command)
    .option('--model <name>', 'another checkpoint of the same family: a hub name or a folder')
    .option('--adapter <folder>', 'a LoRA adapter for that model')
    .addOption(
      new Option('--precision <kind>', 'fp32 is the slow reference (default: int8)').choices(['int8', 'fp32']),
    );
}

/** The options of a command that scores speech and writes none. */
export function addScoringOptions(command: Command): Command {
  return addHardwareOptions(command.addOption(reconstructorOption()).addOption(encoderOption()));
}

/** `scope` opens the description, where the option serves only a part of a command. */
export const reconstructorOption = (scope = ''): Option =>
  new Option('--reconstructor <folder>', `${scope}another adapter for finding anchors`);

export const encoderOption = (scope = ''): Option =>
  new Option('--encoder <name>', `${scope}another sentence encoder, BERT or RoBERTa: a hub name or a folder`);

export const checkerOption = (): Option =>
  new Option('--checker <name>', 'another adapter for checking meaning, or a DeBERTa-v3 entailment model');

export const spotterOption = (): Option =>
  new Option('--spotter <folder>', 'another adapter for finding tasks and decisions');

export const pickerOption = (): Option =>
  new Option('--picker <folder>', 'another adapter for finding the points that become notes');

function addHardwareOptions(command: Command): Command {
  return command
    .option('--threads <count>', 'cores to use (default: all)', wholeNumber)
    .addOption(new Option('--device <name>', 'an ONNX Runtime provider (default: cpu)').choices(DEVICES));
}
