import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { untilAborted } from '../core/abort.ts';
import { InputError, MinutaError, ModelError } from '../core/errors.ts';
import { packageFile } from '../core/paths.ts';
import type { Streaming } from '../core/progress.ts';
import type { FromWorker, OperationName, OutputOf, Request, ToWorker } from './messages.ts';

const GRACE_MILLISECONDS = 500;

/** The models, in a process of their own: the runtime blocks its thread, and has crashed in worker threads. */
export class WorkerProcess {
  private child: ChildProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private closed = false;

  /** Requests take turns. An abort rejects at once, whether the request is running or still waiting. */
  run<Name extends OperationName>(request: Request<Name>, task: Streaming<OutputOf<Name>>): Promise<OutputOf<Name>> {
    // A listener that throws ends its own call, as an abort would.
    const failure = new AbortController();
    const signal = task.signal ? AbortSignal.any([task.signal, failure.signal]) : failure.signal;
    const guarded =
      <Value>(listener?: (value: Value) => void) =>
      (value: Value): void => {
        try {
          if (!signal.aborted) listener?.(value);
        } catch (error) {
          failure.abort(error);
        }
      };
    const listeners = { onProgress: guarded(task.onProgress), onPartial: guarded(task.onPartial) };
    const turn = this.queue.then(() => this.exchange(request, { signal, ...listeners }));
    this.queue = turn.catch(() => {});
    return untilAborted(turn, signal);
  }

  async close(): Promise<void> {
    this.closed = true;
    const { child } = this;
    if (!child) return;
    child.ref();
    // Asked first, it lets go of its locks. In the middle of a step it cannot answer.
    child.kill();
    const insist = setTimeout(() => child.kill('SIGKILL'), GRACE_MILLISECONDS);
    await once(child, 'exit').finally(() => clearTimeout(insist));
  }

  private async exchange<Output>(
    request: Request,
    { signal, onProgress, onPartial }: Streaming<Output>,
  ): Promise<Output> {
    // The first word from a new process takes over two seconds.
    if (!this.child && !this.closed) onProgress?.({ stage: 'Starting the models', done: 0, total: 0 });
    signal?.throwIfAborted();
    if (this.closed) throw closedError();
    const child = this.child ?? this.start();
    // A send fails only when the process has gone, which `exit` reports.
    const send = (message: ToWorker): void => void child.send(message, () => {});
    const cancel = (): void => send({ type: 'cancel' });
    signal?.addEventListener('abort', cancel);
    child.ref();
    child.channel?.ref();
    try {
      return await new Promise<Output>((resolve, reject) => {
        this.onEnd = (reason) => reject(this.closed ? closedError() : crashError(reason));
        child.on('message', (message: FromWorker<Output>) => {
          if (message.type === 'progress') onProgress?.(message.progress);
          else if (message.type === 'partial') onPartial?.(message.output);
          else if (message.type === 'done') resolve(message.output);
          else reject(new (message.name === 'InputError' ? InputError : ModelError)(message.message));
        });
        send(request);
      });
    } finally {
      signal?.removeEventListener('abort', cancel);
      child.removeAllListeners('message');
      // An idle worker must not keep alive a program that forgot to close it.
      child.unref();
      child.channel?.unref();
    }
  }

  private onEnd = (_reason: string): void => {};

  private start(): ChildProcess {
    const child = fork(packageFile('dist', 'worker.js'), {
      execArgv: ['--import', pathToFileURL(packageFile('dist', 'lifeline.js')).href],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const ended = (reason: string): void => {
      if (this.child === child) this.child = undefined;
      this.onEnd(reason);
    };
    child.on('exit', (code, signal) => ended(signal ?? `status ${code}`));
    child.on('error', (error) => ended(error.message));
    this.child = child;
    return child;
  }
}

const closedError = (): MinutaError => new MinutaError('This Minuta has been closed.');

const crashError = (reason: string): ModelError =>
  new ModelError(`The process that runs the models stopped (${reason}). Too little free memory is the usual cause.`);
