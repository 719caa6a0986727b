import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/** Lets the requests that an agent waits for go before bulk work, with which they share a thread and PGlite. */
export interface RightOfWay {
  /** Holds bulk work back until the returned function is called. */
  take(): () => void;
  /** Bulk work awaits this before each short step. */
  give(): Promise<void>;
}

/** Under a steady stream of requests, bulk work still makes a step this often. */
const LONGEST_WAIT_MS = 100;

export function rightOfWay(): RightOfWay {
  const holders = new Set<object>();
  return {
    take() {
      const holder = {};
      holders.add(holder);
      return () => holders.delete(holder);
    },
    async give() {
      await nextTurn(); // A request that has arrived is read first.
      const deadline = performance.now() + LONGEST_WAIT_MS;
      while (holders.size > 0 && performance.now() < deadline) await sleep(2);
    },
  };
}
