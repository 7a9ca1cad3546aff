import { setImmediate } from "node:timers/promises";

/** Runs one job at a time, the highest priority first and equals in their order. */
export class Queue {
  private readonly waiting = new Set<{ priority: number; start: () => Promise<void> }>();
  private draining?: Promise<void>;

  /** A job whose signal aborts while it waits is dropped at once. */
  add<T>(priority: number, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const drop = (): void => {
        this.waiting.delete(job);
        reject(signal?.reason as Error);
      };
      const start = (): Promise<void> => {
        signal?.removeEventListener("abort", drop);
        return work().then(resolve, reject);
      };
      const job = { priority, start };
      signal?.addEventListener("abort", drop, { once: true });
      this.waiting.add(job);
      this.draining ??= this.drain();
    });
  }

  async idle(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    for (;;) {
      // Lets signals through, and lets the last job's caller hand in its next one before the choice is made.
      await setImmediate();
      if (this.waiting.size === 0) break;
      const job = [...this.waiting].reduce((best, other) => (other.priority > best.priority ? other : best));
      this.waiting.delete(job);
      await job.start();
    }
    this.draining = undefined;
  }
}
