import { Presets, SingleBar } from "cli-progress";
import type { OnProgress } from "../progress";

/** Runs `work` with a progress bar on stderr for each task that it reports: live in a terminal, now and then in a log. */
export async function withProgress<T>(work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  const bar = new SingleBar(
    {
      format: "{task} {bar} {value}/{total}, {eta_formatted} left",
      barsize: 24,
      etaBuffer: 200,
      noTTYOutput: true,
      notTTYSchedule: 10_000,
      linewrap: true,
    },
    Presets.shades_classic,
  );
  let current: string | undefined;
  try {
    return await work(({ task, done, total }) => {
      if (task !== current) {
        bar.stop();
        bar.start(total, done, { task });
        current = task;
      }
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}
