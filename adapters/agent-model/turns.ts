import { HOUR, MINUTE } from '../../domain/time.js';
import { ModelFailure } from '../chat-model.js';

const FIRST_PAUSE = 15 * MINUTE;
/** A weekly limit may end early, when its user buys more or changes account. */
const LONGEST_PAUSE = 6 * HOUR;

export interface Turns {
  /** Runs `call` once those before it have ended. During a pause it fails instead. */
  take<T>(call: () => Promise<T>): Promise<T>;
  /** Starts a pause, until the limit ends or else twice as long as the last. Gives the failure that says so. */
  pause(resetsAt?: Date): ModelFailure;
}

/** The user works with the same allowance, so calls go one at a time, and stop for a while at a usage limit. */
export function takeTurns(title: string, now: () => number): Turns {
  let last: Promise<unknown> = Promise.resolve();
  let pausedUntil = 0;
  let nextPause = FIRST_PAUSE;

  function limitReached(): ModelFailure {
    const time = new Date(pausedUntil).toISOString().slice(0, 16).replace('T', ' ');
    const message = `${title} has reached its usage limit. It is not asked again before ${time} UTC.`;
    return new ModelFailure(message, { retryable: false, tokens: 0 });
  }

  return {
    take(call) {
      const turn = last.then(async () => {
        if (now() < pausedUntil) throw limitReached();
        const result = await call();
        nextPause = FIRST_PAUSE;
        return result;
      });
      last = turn.catch(() => {});
      return turn;
    },
    pause(resetsAt) {
      const left = (resetsAt?.getTime() ?? 0) - now();
      pausedUntil = now() + Math.min(left > 0 ? left : nextPause, LONGEST_PAUSE);
      nextPause *= 2;
      return limitReached();
    },
  };
}
