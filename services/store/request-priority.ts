import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/** Lets the requests that an agent waits for go before bulk work, with which they share a thread and PGlite. */
export interface RequestPriority {
  /** Holds bulk work back until the returned function is called. */
  beginRequest(): () => void;
  /** Bulk work awaits this before each short step. */
  waitForRequests(): Promise<void>;
}

/** Under a steady stream of requests, bulk work still makes a step this often. */
const LONGEST_WAIT_MS = 100;

export function requestPriority(): RequestPriority {
  const holders = new Set<object>();
  return {
    beginRequest() {
      const holder = {};
      holders.add(holder);
      return () => holders.delete(holder);
    },
    async waitForRequests() {
      await nextTurn(); // A request that has arrived is read first.
      const deadline = performance.now() + LONGEST_WAIT_MS;
      while (holders.size > 0 && performance.now() < deadline) await sleep(2);
    },
  };
}
