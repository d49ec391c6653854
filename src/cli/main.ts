#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '../core/errors.ts';
import { plainLine } from '../render/plain.ts';
import { print } from './deliver.ts';
import { explainMistakes } from './mistakes.ts';
import { addReadCommand } from './read.ts';

const program = new Command('minuta')
  .description('Cited minutes from a meeting transcript, written on your own machine')
  .exitOverride();
// Help goes to `head` as often as results do, and `print` lets a reader leave early.
program.configureOutput({ writeOut: (text) => void print(text) });
explainMistakes(program);
// `read` is run in loops and has no model to wait for, so it does not pay for loading the others.
if (process.argv[2] === 'read') addReadCommand(program);
else (await import('./commands.ts')).addCommands(program);

try {
  if (process.argv.length === 2) program.help({ error: true });
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    // A message may quote a file, which must not steer the terminal.
    const lines = messageOf(error).split('\n').map(plainLine);
    console.error(`minuta: ${lines.join('\n')}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
