import type { Log } from '../adapters/log.js';

export interface Running {
  stop(): Promise<void>;
}

export interface Chore {
  name: string;
  everyMs: number;
  /** True if there is more to do at once. */
  work(stopping: AbortSignal): Promise<boolean>;
}

/**
 * Does a chore now, then at its interval and whenever it is woken. A failure is logged, once for each streak.
 * `pause` may lengthen the interval after a success.
 */
export function repeat(
  log: Log,
  { name, everyMs, work }: Chore,
  pause = (): number => everyMs,
): Running & { wake(): void } {
  const stopping = new AbortController();
  let wake = (): void => {};

  async function loop(): Promise<void> {
    let failing = false;
    while (!stopping.signal.aborted) {
      // Made before the work, so that a wake during it is not lost.
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      try {
        const more = await work(stopping.signal);
        failing = false;
        if (more) continue;
      } catch (err) {
        if (!failing && !stopping.signal.aborted)
          log.warn({ err }, `${name} failed, and will be tried again`);
        failing = true;
      }
      const timer = setTimeout(wake, failing ? everyMs : pause());
      await woken;
      clearTimeout(timer);
    }
  }

  const finished = loop();
  return {
    wake: () => wake(),
    stop() {
      stopping.abort();
      wake();
      return finished;
    },
  };
}
