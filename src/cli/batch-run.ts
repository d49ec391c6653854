import { access, constants, mkdir, opendir } from 'node:fs/promises';
import { extname } from 'node:path';
import { engineFingerprint } from '../batch/fingerprint.ts';
import { type Listing, listTranscripts, settledFiles } from '../batch/inputs.ts';
import { localRunner, type Runner } from '../batch/job.ts';
import type { Archive } from '../batch/meeting.ts';
import { BatchRun } from '../batch/run.ts';
import { InputError } from '../core/errors.ts';
import { checkEngineOptions, type EngineOptions, type MinutesOptions, minutesSettings } from '../minutes/options.ts';
import type { MinutesFormat, RenderOptions } from '../render/options.ts';
import { plainLine } from '../render/plain.ts';
import { interruptible } from './interruption.ts';
import { cannotWrite } from './output-files.ts';
import { showProgress } from './progress.ts';
import { correctionsFromFlags, type TranscriptFlags } from './transcript-options.ts';

export type BatchFlags = TranscriptFlags &
  RenderOptions &
  MinutesOptions &
  EngineOptions & {
    out: string;
    format: MinutesFormat[];
    library?: boolean;
    force?: boolean;
    extensions: string[];
    watch?: boolean;
    settle: number;
    queue?: string;
    ahead: number;
  };

type Notify = (text: string) => void;

export function batch(folder: string, flags: BatchFlags): Promise<void> {
  return interruptible(async (signal) => {
    const { onProgress, stop, notify } = showProgress();
    const archive = await archiveFromFlags(folder, flags, signal);
    const list = (): Promise<Listing> => listTranscripts(folder, flags.extensions, signal);
    const { files, others } = await list();
    if (others.length > 0) notify(passedOver(others));
    if (files.size === 0 && !flags.watch) throw new InputError(`${folder} holds no transcripts.`);
    await prepareFolder(flags.out);

    const runner = await runnerFromFlags(flags, signal, notify);
    const run = new BatchRun(archive, runner, {
      signal,
      onProgress,
      onWritten: (path) => {
        // On a terminal the bar says enough, unless it has no end.
        if (process.stdout.isTTY && !flags.watch) return;
        if (process.stdout.isTTY) stop();
        console.log(plainLine(path));
      },
      onFailure: ({ message }) => flags.watch && notify(message),
    });
    if (flags.watch) notify(`Watching ${folder}. Ctrl-C stops.`);
    try {
      await run.run(flags.watch ? settledFiles(list, flags.settle, signal) : [[...files.keys()]]);
    } finally {
      await runner.close();
      archive.library?.close();
      notify(`${run.written} written, ${run.skipped} already done, ${run.failures.length} failed.`);
      for (const { message } of run.failures) console.error(`  ${plainLine(message)}`);
      if (signal.aborted) notify('Stopped. Run the same command to go on.');
    }
    if (run.failures.length > 0) process.exitCode = run.failures.every(({ isBadInput }) => isBadInput) ? 2 : 1;
  });
}

async function archiveFromFlags(folder: string, flags: BatchFlags, signal: AbortSignal): Promise<Archive> {
  try {
    await (await opendir(folder)).close();
  } catch {
    throw new InputError(`${folder} is not a folder that can be read.`);
  }
  const { out, format, force = false, from, citations = 'inline', withTranscript = false } = flags;
  return {
    folder,
    out,
    formats: format.length > 0 ? format : ['md'],
    force,
    read: { from, ...(await correctionsFromFlags(flags)) },
    settings: minutesSettings(flags),
    render: { citations, withTranscript },
    engine: await engineFingerprint(checkEngineOptions(flags), signal),
    library: flags.library ? await (await import('../library/library.ts')).Library.open() : undefined,
  };
}

async function prepareFolder(out: string): Promise<void> {
  try {
    await mkdir(out, { recursive: true });
    await access(out, constants.W_OK);
  } catch (error) {
    throw new InputError(cannotWrite(out, error));
  }
}

async function runnerFromFlags(flags: BatchFlags, signal: AbortSignal, notify: Notify): Promise<Runner> {
  const engine = checkEngineOptions(flags);
  if (!flags.queue) return localRunner(engine);
  const [{ connect, queueName }, { QueueRunner }] = await Promise.all([
    import('../batch/connection.ts'),
    import('../batch/submitter.ts'),
  ]);
  const connection = await connect(flags.queue, signal, notify);
  const runner = new QueueRunner(connection, queueName(engine), flags.ahead);
  notify(`Sending transcripts to the queue at ${connection.address}.`);
  if (!(await runner.hasWorkers(signal)))
    notify('It has no worker yet. Start `minuta worker` with the same options for the models, if any.');
  return runner;
}

function passedOver(names: string[]): string {
  const kinds = [...new Set(names.map((name) => extname(name).toLowerCase() || 'no extension'))].slice(0, 8);
  return `Passing over ${names.length} other file${names.length > 1 ? 's' : ''} (${kinds.join(', ')}). See --extensions.`;
}
