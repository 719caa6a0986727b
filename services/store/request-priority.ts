import { setImmediate as nextTurn } from 'node:timers/promises';

/** Lets the requests that an agent waits for go before bulk work, with which they share a thread and PGlite. */
export interface RequestPriority {
  /** Holds bulk work back until the returned function is called. */
  beginRequest(): () => void;
  /** Bulk work awaits this before each short step. */
  waitForRequests(): Promise<void>;
}

/** Under a steady stream of requests, bulk work waits this long, and then runs beside them for its share of the time. */
const LONGEST_WAIT_MS = 200;
const SHARE_MS = 50;

export function requestPriority(): RequestPriority {
  const requests = new Set<object>();
  let pause: { ended: Promise<void>; end(): void } | undefined;
  let sharesUntil = 0;

  function beginPause(): Promise<void> {
    let end = (): void => {};
    const timer = setTimeout(() => {
      sharesUntil = performance.now() + SHARE_MS;
      end();
    }, LONGEST_WAIT_MS);
    const ended = new Promise<void>((resolve) => {
      end = () => {
        clearTimeout(timer);
        pause = undefined;
        resolve();
      };
    });
    pause = { ended, end };
    return ended;
  }

  return {
    beginRequest() {
      const request = {};
      requests.add(request);
      return () => {
        if (requests.delete(request) && requests.size === 0) pause?.end();
      };
    },
    async waitForRequests() {
      // A request that has arrived is seen first: one turn of the loop accepts its connection, and the next reads it.
      await nextTurn();
      await nextTurn();
      if (requests.size > 0 && performance.now() > sharesUntil) await (pause?.ended ?? beginPause());
    },
  };
}
