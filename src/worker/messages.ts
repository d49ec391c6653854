import type { Progress } from '../core/progress.ts';
import type { EngineOptions } from '../minutes/options.ts';
import type { operations } from './operations.ts';

type Operations = typeof operations;
export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = Parameters<Operations[Name]>[0];
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;

export type Request<Name extends OperationName = OperationName> = {
  type: 'run';
  engine: EngineOptions;
  operation: Name;
  input: InputOf<Name>;
};

/** One request runs at a time, and ends with `done` or `failed` even when it is cancelled. */
export type ToWorker = Request | { type: 'cancel' };

export type FromWorker<Output = unknown> =
  | { type: 'progress'; progress: Progress }
  | { type: 'partial'; output: Output }
  | { type: 'done'; output: Output }
  | { type: 'failed'; name: string; message: string };
