/** How far a long task has come. A new `task` starts a new bar. */
export interface Progress {
  task: string;
  done: number;
  total: number;
}

export type OnProgress = (progress: Progress) => void;
