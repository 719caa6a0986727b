import { MINUTE, SECOND } from '../domain/time.js';
import type { Deps } from '../services/store/deps.js';
import { type Chore, type Running, repeat } from './repeat.js';

/** The worker's chores follow from changes, so they slow down while nothing changes. */
export interface Chores extends Running {
  start(chore: Chore): Running & { wake(): void };
  /** Reports a change that the database cannot know of, such as an edit in the vault. */
  noteChange(): void;
  /** When the latest change was seen, by `performance.now()`. */
  lastChange(): Promise<number>;
}

/** Longer than anything that a chore puts off after a change, such as the lease of a message. */
const BRISK_FOR = 20 * SECOND;
/** An idle chore still has its turn, for what falls due with time alone. */
const idlePause = ({ everyMs }: Chore): number => Math.min(60 * everyMs, 5 * MINUTE);

/** While nothing changes, one cheap query a second stands in for the polls of all chores. */
export function startChores({ db, log }: Pick<Deps, 'db' | 'log'>): Chores {
  const started: ReturnType<typeof repeat>[] = [];
  let changedAt = performance.now();
  let mark: string | undefined;
  const isIdle = (): boolean => performance.now() - changedAt > BRISK_FOR;

  function noteChange(): void {
    if (isIdle()) for (const chore of started) chore.wake();
    changedAt = performance.now();
  }

  async function lastChange(): Promise<number> {
    const latest = await db.writeMark();
    if (latest !== mark) noteChange();
    mark = latest;
    return changedAt;
  }

  const watch = repeat(log, {
    name: 'Looking for changes',
    everyMs: SECOND,
    work: () => lastChange().then(() => false),
  });
  return {
    start(chore) {
      const running = repeat(log, chore, () => (isIdle() ? idlePause(chore) : chore.everyMs));
      started.push(running);
      return running;
    },
    noteChange,
    lastChange,
    stop: watch.stop,
  };
}
