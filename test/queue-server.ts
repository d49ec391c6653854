import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';

export type QueueServer = {
  url: string;
  /** Kills it without warning. */
  kill(): Promise<void>;
  /** Starts it again on the same port and folder. */
  start(): Promise<void>;
};

export const PASSWORD = 'hunter2';

/** A Valkey or Redis server of one's own, on a free loopback port. Unless `persistent`, a restart empties it. */
export async function startQueueServer(folder: string, { persistent = false } = {}): Promise<QueueServer> {
  const program = ['valkey-server', 'redis-server'].find((name) => spawnSync(name, ['--version']).status === 0);
  if (!program) throw new Error('This needs valkey-server or redis-server on the PATH.');
  const port = String(await freePort());
  const args = ['--bind', '127.0.0.1', '--port', port, '--requirepass', PASSWORD, '--dir', folder, '--save', ''];
  const server: QueueServer = {
    url: `redis://:${PASSWORD}@127.0.0.1:${port}`,
    kill: async () => {},
    start: () =>
      new Promise((resolve, reject) => {
        const child = spawn(program, [...args, '--appendonly', persistent ? 'yes' : 'no']);
        const ended = once(child, 'exit');
        server.kill = async () => void (await Promise.all([child.kill('SIGKILL'), ended]));
        child.stdout.on('data', (text) => String(text).includes('Ready to accept') && resolve());
        child.on('exit', () => reject(new Error(`${program} did not start.`)));
      }),
  };
  await server.start();
  return server;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = probe.address();
  await once(probe.close(), 'close');
  if (typeof address !== 'object' || !address) throw new Error('No port is free.');
  return address.port;
}
