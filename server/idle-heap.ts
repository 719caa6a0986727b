import { Session } from 'node:inspector/promises';
import { getHeapStatistics } from 'node:v8';
import { SECOND } from '../domain/time.js';

const LOOK_EVERY = 10 * SECOND;
/** The share of the time that the chores of an idle server stay under. */
const IDLE = 0.1;
/** Less is not worth the collection's pause, of some tenths of a second. */
const WORTH_BYTES = 64e6;

const heapBytes = (): number => getHeapStatistics().total_heap_size;

/**
 * Gives back the heap that a burst of work has left, once the server is idle. V8 would keep it, and a laptop's server
 * is idle nearly always. Gives the function that stops this.
 */
export function shrinkHeapWhenIdle(): () => void {
  let smallest = 0;
  let since = performance.eventLoopUtilization();
  const timer = setInterval(async () => {
    const { utilization } = performance.eventLoopUtilization(since);
    since = performance.eventLoopUtilization();
    if (utilization > IDLE || heapBytes() < smallest + WORTH_BYTES) return;
    await collectGarbage();
    smallest = heapBytes();
  }, LOOK_EVERY);
  return () => clearInterval(timer);
}

/** Unlike `gc()`, this also compacts and returns pages. The session is within the process, and opens no port. */
async function collectGarbage(): Promise<void> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  setImmediate(() => session.disconnect()); // Not from within the session's own callback.
}
