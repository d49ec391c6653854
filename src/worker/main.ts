import type { Models } from '../minutes/minutes.ts';
import { localModels } from '../minutes/models.ts';
import type { FromWorker, Request, ToWorker } from './messages.ts';
import { operations } from './operations.ts';

let models: Models | undefined;
let running = new AbortController();

// A send fails only when the parent has gone, and then `disconnect` ends this process.
const send = (message: FromWorker): void => void process.send?.(message, () => {});

async function serve({ engine, operation, input }: Request): Promise<void> {
  models ??= localModels(engine);
  running = new AbortController();
  try {
    // The client's types pair each operation with its input.
    const output = await operations[operation](input as never, models, {
      signal: running.signal,
      onProgress: (progress) => send({ type: 'progress', progress }),
      onPartial: (partial: unknown) => send({ type: 'partial', output: partial }),
    });
    send({ type: 'done', output });
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    send({ type: 'failed', name, message });
  }
}

process.on('message', (message: ToWorker) => (message.type === 'cancel' ? running.abort() : serve(message)));
process.on('disconnect', () => process.exit());
