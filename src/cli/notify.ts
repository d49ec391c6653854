import { plainLine } from '../render/plain.ts';

/** Tells the user on standard error, a line for each. A message may quote a file, which must not steer the terminal. */
export function notify(...messages: string[]): void {
  for (const message of messages) console.error(`minuta: ${plainLine(message)}`);
}
