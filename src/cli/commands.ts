import type { Command } from 'commander';
import { addAskCommand } from './ask.ts';
import { addBatchCommand } from './batch.ts';
import { addCondenseCommand } from './condense.ts';
import { addEvalCommand } from './eval.ts';
import { addExplainCommand } from './explain.ts';
import { addLibraryCommands } from './library.ts';
import { addMcpCommand } from './mcp.ts';
import { addModelsCommand } from './models.ts';
import { addReadCommand } from './read.ts';
import { addRenderCommand } from './render.ts';
import { addServeCommand } from './serve.ts';
import { addSummarizeCommand } from './summarize.ts';
import { addTrainCommand } from './train.ts';
import { addWorkerCommand } from './worker.ts';

/** Every command, in the order of the help. */
export function addCommands(program: Command): void {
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
}
