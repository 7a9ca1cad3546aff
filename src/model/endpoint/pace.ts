import { setTimeout as sleep } from "node:timers/promises";

/** When the next request to an endpoint may start. Starts are spaced evenly, so no minute has more than its share. */
export class Pace {
  private readonly interval: number;
  private next = 0;

  constructor(requestsPerMinute = Infinity) {
    this.interval = 60_000 / requestsPerMinute;
  }

  /** Resolves when a request may start, and not before `seconds` have passed. Rejects with the signal's reason. */
  async turn(signal: AbortSignal, seconds = 0): Promise<void> {
    const earliest = performance.now() + seconds * 1000;
    for (;;) {
      signal.throwIfAborted();
      const wait = Math.max(earliest, this.next) - performance.now();
      if (wait <= 0) break;
      await sleep(Math.ceil(wait), undefined, { signal }).catch(() => undefined);
    }
    this.next = performance.now() + this.interval;
  }

  /** Holds back every request, including those that are waiting already. */
  hold(seconds: number): void {
    this.next = Math.max(this.next, performance.now() + seconds * 1000);
  }
}
