#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '../core/errors.ts';
import { plainLine } from '../render/plain.ts';
import { addAskCommand } from './ask.ts';
import { addBatchCommand } from './batch.ts';
import { addCondenseCommand } from './condense.ts';
import { addEvalCommand } from './eval.ts';
import { addExplainCommand } from './explain.ts';
import { addLibraryCommands } from './library.ts';
import { addMcpCommand } from './mcp.ts';
import { explainMistakes } from './mistakes.ts';
import { addModelsCommand } from './models.ts';
import { addReadCommand } from './read.ts';
import { addRenderCommand } from './render.ts';
import { addServeCommand } from './serve.ts';
import { addSummarizeCommand } from './summarize.ts';
import { addTrainCommand } from './train.ts';
import { addWorkerCommand } from './worker.ts';

const program = new Command('minuta')
  .description('Cited minutes from a meeting transcript, written on your own machine')
  .exitOverride();
explainMistakes(program);
addSummarizeCommand(program);
addAskCommand(program);
addReadCommand(program);
addRenderCommand(program);
addCondenseCommand(program);
addExplainCommand(program);
addBatchCommand(program);
addWorkerCommand(program);
addLibraryCommands(program);
addServeCommand(program);
addMcpCommand(program);
addModelsCommand(program);
addTrainCommand(program);
addEvalCommand(program);

try {
  if (process.argv.length === 2) program.help({ error: true });
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    // A message may quote a file, which must not steer the terminal.
    const lines = (error instanceof Error ? error.message : String(error)).split('\n').map(plainLine);
    console.error(`minuta: ${lines.join('\n')}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
