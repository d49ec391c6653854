import type { Command } from 'commander';
import type { EngineOptions } from '../minutes/options.ts';
import { addEngineOptions, encoderOption } from './engine-options.ts';
import { example } from './help.ts';

export function addMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve minutes, answers and the library to an agent, over MCP on standard input and output')
    .argument('[folders...]', 'where it may read transcripts; with none, it reads no files')
    .addOption(encoderOption())
    .addHelpText('after', example('minuta mcp ~/Meetings'));
  addEngineOptions(command).action(async (folders: string[], flags: EngineOptions) =>
    (await import('../mcp/server.ts')).serveMcp(folders, flags),
  );
}
