import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../domain/time.js';

const ROUNDS = 8;
const CALLS_IN_A_TURN = 40;
const LONGEST_TURN = 4 * SECOND;
/** For whatever the last turn left running. */
const BETWEEN_TURNS = SECOND / 2;

export interface Timed {
  /** Each call gets the next number, so that all contenders are asked the same, and none twice. */
  call(turn: number): Promise<unknown>;
  /** Between two calls. It is not timed. */
  pauseMs?: number;
}

export async function msOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Calls start by the clock, so a stall delays all that fall within it and not just one. */
export async function byTheClock<T>(
  everyMs: number,
  goesOn: () => boolean,
  call: () => Promise<T>,
): Promise<T[]> {
  const calls: Promise<T>[] = [];
  for (; goesOn(); await sleep(everyMs)) {
    const made = call();
    made.catch(() => {}); // It is thrown below. Unhandled, it would end the process and leave the servers running.
    calls.push(made);
  }
  return Promise.all(calls);
}

/** The times of each contender's calls. They take turns, so that a busy moment slows all alike. The first round warms up. */
export async function inTurns(contenders: Timed[]): Promise<number[][]> {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, { call, pauseMs }] of contenders.entries()) {
      const end = performance.now() + LONGEST_TURN;
      for (let i = 0; i < CALLS_IN_A_TURN && performance.now() < end; i++) {
        const ms = await msOf(() => call(round * CALLS_IN_A_TURN + i));
        if (round > 0) times[index]?.push(ms);
        if (pauseMs) await sleep(pauseMs);
      }
      await sleep(BETWEEN_TURNS);
    }
  }
  return times;
}
