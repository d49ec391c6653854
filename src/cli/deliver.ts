import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, MinutaError } from '../core/errors.ts';
import { interruptible } from './interruption.ts';
import { type OutputPlan, STANDARD_OUTPUT } from './output.ts';
import { cannotWrite, writeOutputFile } from './output-files.ts';

type Content = string | Uint8Array;

/**
 * Writes every target that can be written. If one fails, the result is kept as JSON,
 * from which every other format can be made, and the error says where.
 */
export async function deliverOutput<Format extends string>(
  { targets, force }: OutputPlan<Format>,
  render: (format: Format | 'json') => Content | Promise<Content>,
): Promise<void> {
  const failures: { message: string; error: unknown }[] = [];
  // Ctrl-C waits for the writes, which take a moment, so that no temporary file is left beside the output.
  await interruptible(async () => {
    for (const { path, format } of targets) {
      try {
        const content = await render(format);
        await (path === STANDARD_OUTPUT ? print(content) : writeOutputFile(path, content, force));
      } catch (error) {
        failures.push({ message: cannotWrite(path === STANDARD_OUTPUT ? 'the output' : path, error), error });
      }
    }
  });
  if (failures.length === 0) return;

  const kept = await keep(await render('json'));
  const Failure = failures.every(({ error }) => error instanceof InputError) ? InputError : MinutaError;
  throw new Failure([...failures.map(({ message }) => message), `The result is kept as JSON ${kept}.`].join('\n'));
}

async function keep(json: Content): Promise<string> {
  try {
    // Only its owner can open a folder made by mkdtemp.
    const path = join(await mkdtemp(join(tmpdir(), 'minuta-')), 'result.json');
    await writeFile(path, json);
    return `in ${path}`;
  } catch {
    await print(json);
    return 'on standard output';
  }
}

export function print(content: Content): Promise<void> {
  return new Promise((resolve, reject) => {
    // EPIPE is a reader such as `head` that has seen enough.
    const fail = (error: NodeJS.ErrnoException): void => (error.code === 'EPIPE' ? resolve() : reject(error));
    process.stdout.once('error', fail);
    process.stdout.write(content, (error) => {
      if (error) return fail(error);
      process.stdout.off('error', fail);
      resolve();
    });
  });
}
