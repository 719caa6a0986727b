import type { Log } from '../../adapters/log.js';

/** Small writes that no reply waits for. */
export interface Background {
  /** Starts `work` once the current reply has left. A failure is logged. */
  run(name: string, work: () => Promise<unknown>): void;
  /** Resolves when all that was asked for so far has ended. */
  settled(): Promise<unknown>;
}

export function startBackground(log: Log): Background {
  const running = new Set<Promise<unknown>>();
  return {
    run(name, work) {
      const ended: Promise<unknown> = new Promise((resolve) => setImmediate(resolve))
        .then(work)
        .catch((err: unknown) => log.error({ err }, `${name} failed`))
        .finally(() => running.delete(ended));
      running.add(ended);
    },
    settled: () => Promise.all(running),
  };
}
