import { once } from 'node:events';
import { type Command, InvalidArgumentError } from 'commander';
import type { EngineOptions } from '../minutes/options.ts';
import { addEngineOptions } from './engine-options.ts';
import { example } from './help.ts';
import { interruptible } from './interruption.ts';
import { notify } from './notify.ts';

type Flags = EngineOptions & { port: number; host?: string };

const DEFAULT_PORT = 6468;

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('use the library of meetings in a browser')
    .option('--port <number>', '0 takes any free port', portNumber, DEFAULT_PORT)
    .option('--host <address>', 'any but loopback requires a token: MINUTA_TOKEN, or a random one (default: 127.0.0.1)')
    .addHelpText('after', example('minuta serve --port 8080'));
  addEngineOptions(command.optionsGroup('Writer:')).action((flags: Flags) =>
    interruptible((signal) => serve(flags, signal)),
  );
}

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 0 to 65535.');
}

async function serve({ port, host, ...engine }: Flags, signal: AbortSignal): Promise<void> {
  const { Minuta } = await import('../worker/minuta.ts');
  const { startServer } = await import('../web/server.ts');
  const { withLibrary } = await import('./library-actions.ts');
  const minuta = new Minuta(engine);
  await withLibrary(async (library) => {
    const token = process.env.MINUTA_TOKEN || undefined;
    const server = await startServer({ library, minuta, port, host, token, onError: console.error });
    console.log(server.url);
    notify('Open that address in a browser, and leave this window open. Ctrl+C stops the server.');
    if (!signal.aborted) await once(signal, 'abort');
    // The server goes first, so that a job in hand stays on record as unfinished and not as failed.
    await server.close();
    await minuta.close();
  });
}
