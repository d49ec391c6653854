import { constants } from 'node:os';

const DEADLINE_MILLISECONDS = 2000;

/** Runs work that tidies up after Ctrl-C or a request to terminate, and sets the exit status that shells expect then. */
export async function interruptible(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[name];
    // A deadline, and not a second signal, forces the end: npx repeats the one that the terminal sent.
    setTimeout(() => process.exit(), DEADLINE_MILLISECONDS).unref();
    interruption.abort();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    await work(interruption.signal);
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
  }
}
