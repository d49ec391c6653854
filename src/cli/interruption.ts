import { constants } from 'node:os';

/** A signal this soon after the first is the same Ctrl-C: npx repeats the one that the terminal sent. */
const ECHO_MILLISECONDS = 1000;
const DEADLINE_MILLISECONDS = 2000;

/**
 * Runs work that tidies up after Ctrl-C or a request to terminate, and sets the exit status that shells expect then.
 * A second Ctrl-C forces the end, and so does a short deadline, unless the tidying is `slow`.
 */
export async function interruptible(
  work: (signal: AbortSignal) => Promise<void>,
  { slow = false } = {},
): Promise<void> {
  const interruption = new AbortController();
  let firstAt: number | undefined;
  const interrupt = (name: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[name];
    firstAt ??= performance.now();
    if (performance.now() - firstAt > ECHO_MILLISECONDS) process.exit();
    if (!slow) setTimeout(() => process.exit(), DEADLINE_MILLISECONDS).unref();
    interruption.abort();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    await work(interruption.signal);
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
  }
}
