import type { Progress } from '../core/progress.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import type { EngineOptions, MinutesSettings } from '../minutes/options.ts';

export type Request = { type: 'summarize'; engine: EngineOptions; transcript: Transcript; settings: MinutesSettings };

/** One request runs at a time, and ends with `done` or `failed` even when it is cancelled. */
export type ToWorker = Request | { type: 'cancel' };

export type FromWorker =
  | { type: 'progress'; progress: Progress }
  | { type: 'done'; minutes: Minutes }
  | { type: 'failed'; name: string; message: string };
