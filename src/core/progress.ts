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

/** `secondsLeft` is for this stage alone. */
export type TimedProgress = Progress & { secondsLeft: number | null };

/** A stage is timed from its first event, as work that was resumed says nothing about the present speed. */
export function stageTimer(now: () => number = () => performance.now()): (progress: Progress) => TimedProgress {
  let first: (Progress & { at: number }) | undefined;
  let lastDone = 0;
  return (progress) => {
    const { stage, done, total } = progress;
    if (first?.stage !== stage || done < lastDone) first = { ...progress, at: now() };
    lastDone = done;
    const seconds = (now() - first.at) / 1000;
    const measured = seconds >= 1 && done > first.done && done < total;
    return { ...progress, secondsLeft: measured ? (seconds * (total - done)) / (done - first.done) : null };
  };
}
