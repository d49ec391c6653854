import type { Command } from 'commander';
import type { EngineOptions } from '../minutes/options.ts';
import { addEngineOptions } from './engine-options.ts';

export function addMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve minutes, answers and the library to an agent, over MCP on standard input and output')
    .argument('[folders...]', 'where it may read transcripts; with none, it reads no files')
    .option('--encoder <name>', 'another sentence encoder, BERT or RoBERTa: a hub name or a folder')
    .addHelpText('after', '\nExample:\n  minuta mcp ~/Meetings');
  addEngineOptions(command).action(async (folders: string[], flags: EngineOptions) =>
    (await import('../mcp/server.ts')).serveMcp(folders, flags),
  );
}
