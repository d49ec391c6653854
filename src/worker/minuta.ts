import type { Streaming } from '../core/progress.ts';
import type { Minutes } from '../core/types.ts';
import { checkEngineOptions, type EngineOptions, type MinutesOptions, minutesSettings } from '../minutes/options.ts';
import { type ReadOptions, readTranscript, type Source } from '../transcript/read.ts';
import { WorkerProcess } from './client.ts';
import type { InputOf, OperationName, OutputOf } from './messages.ts';

export type SummarizeOptions = ReadOptions & MinutesOptions & Streaming<Minutes>;

/**
 * Writes minutes. The models are loaded at the first call that needs them, in another process, and kept until `close`.
 *
 * @example
 * const minuta = new Minuta();
 * const minutes = await minuta.summarize('call.vtt', { date: '2025-03-11' });
 * await minuta.close();
 */
export class Minuta {
  private readonly engine: EngineOptions;
  private readonly worker = new WorkerProcess();

  constructor(options: EngineOptions = {}) {
    this.engine = checkEngineOptions(options);
  }

  /** Several sources are the parts of one meeting. Calls made at the same time take turns. */
  async summarize(source: Source | Source[], options: SummarizeOptions = {}): Promise<Minutes> {
    const settings = minutesSettings(options);
    const { transcript, warnings } = await readTranscript(source, options);
    const minutes = await this.run('summarize', { transcript, settings }, options);
    return { ...minutes, warnings: [...warnings, ...minutes.warnings] };
  }

  /** Frees the models' memory. Calls that have not finished are rejected. */
  close(): Promise<void> {
    return this.worker.close();
  }

  private run<Name extends OperationName>(
    operation: Name,
    input: InputOf<Name>,
    task: Streaming<OutputOf<Name>>,
  ): Promise<OutputOf<Name>> {
    return this.worker.run({ type: 'run', engine: this.engine, operation, input }, task);
  }
}
