export type Progress = {
  /** What is being done, in words for the user: "Writing the minutes". */
  stage: string;
  done: number;
  total: number;
  unit?: 'bytes';
  /** The latest figure worth showing, such as a training loss. */
  detail?: string;
};

/** What every long piece of work accepts. */
export type Task = {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
};

/** Work whose result can be shown while it grows. */
export type Streaming<Output> = Task & {
  /** Receives all that has been checked so far. A later call, or the result, replaces it. */
  onPartial?: (output: Output) => void;
};
