import { type Models, writeMinutes } from '../minutes/minutes.ts';
import { localModels } from '../minutes/models.ts';
import type { FromWorker, Request, ToWorker } from './messages.ts';

let models: Models | undefined;
let running = new AbortController();

// A send fails only when the parent has gone, and then `disconnect` ends this process.
const send = (message: FromWorker): void => void process.send?.(message, () => {});

async function serve({ engine, transcript, settings }: Request): Promise<void> {
  models ??= localModels(engine);
  running = new AbortController();
  try {
    const minutes = await writeMinutes(transcript, settings, models, {
      signal: running.signal,
      onProgress: (progress) => send({ type: 'progress', progress }),
    });
    send({ type: 'done', minutes });
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    send({ type: 'failed', name, message });
  }
}

process.on('message', (message: ToWorker) => (message.type === 'cancel' ? running.abort() : serve(message)));
process.on('disconnect', () => process.exit());
