import { type Command, Option } from 'commander';
import type { EngineOptions } from '../minutes/options.ts';
import { addEngineOptions, reconstructorOption } from './engine-options.ts';
import { example } from './help.ts';
import { interruptible } from './interruption.ts';
import { wholeNumber } from './numbers.ts';
import { showProgress } from './progress.ts';

type Flags = EngineOptions & { queue: string; lock: number };

export function addWorkerCommand(program: Command): void {
  const command = program
    .command('worker')
    .description('write minutes for `minuta batch --queue`, on any machine')
    .addOption(new Option('--queue <url>', 'a Valkey or Redis server').env('MINUTA_QUEUE').makeOptionMandatory())
    .option('--lock <seconds>', 'how long a silent worker keeps its job', wholeNumber, 30)
    .addHelpText('after', example('minuta worker --queue redis://localhost:6379 --threads 2'));
  addEngineOptions(command)
    .addOption(reconstructorOption())
    .action((flags: Flags) => interruptible((signal) => work(flags, signal)));
}

async function work(flags: Flags, signal: AbortSignal): Promise<void> {
  const [{ connect, queueName }, { localRunner }, { workOnQueue }, { checkEngineOptions }] = await Promise.all([
    import('../batch/connection.ts'),
    import('../batch/job.ts'),
    import('../batch/queue-worker.ts'),
    import('../minutes/options.ts'),
  ]);
  const engine = checkEngineOptions(flags);
  const { onProgress, stop, notify } = showProgress();
  const connection = await connect(flags.queue, signal, notify);
  const runner = localRunner(engine);
  notify(`Waiting for meetings from the queue at ${connection.address}.`);
  try {
    await workOnQueue(connection, queueName(engine), runner, { lockSeconds: flags.lock, signal, onProgress, notify });
  } finally {
    stop();
    connection.client.disconnect();
    await runner.close();
  }
}
