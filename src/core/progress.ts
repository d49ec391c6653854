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
