import { type CallOptions, randomKey } from './client.js';
import { isOutage, type LessonloopError } from './error.js';

export interface OutagePolicy {
  /** Whether the agent goes on while the server is down (the default), or each call throws. */
  whenDown?: 'continue' | 'stop';
  /** How long to leave a server alone after it failed, so that one which hangs does not slow every turn. */
  restMs?: number;
  /** Told once of each outage, and of each write that is lost. By default, `console.warn`. */
  onWarning?: (message: string) => void;
}

const DEFAULT_REST_MS = 15_000;
const MOST_WAITING_WRITES = 1_000;

/** Carries calls across outages: a read gives nothing, and a write waits its turn under the key that it first had. */
export class Link {
  readonly #policy: Required<OutagePolicy>;
  readonly #waiting = new Set<() => Promise<unknown>>();
  /** Set for as long as the server is taken to be down. */
  #restUntil: number | undefined;

  constructor({ whenDown = 'continue', restMs = DEFAULT_REST_MS, onWarning = console.warn }: OutagePolicy) {
    this.#policy = { whenDown, restMs, onWarning };
  }

  /** Undefined while the server is down. */
  async read<T>(call: () => Promise<T>): Promise<T | undefined> {
    if (Date.now() < (this.#restUntil ?? 0)) return undefined;
    try {
      await this.#sendWaiting();
      const reply = await call();
      this.#restUntil = undefined;
      return reply;
    } catch (error) {
      if (!isOutage(error) || this.#policy.whenDown === 'stop') throw error;
      this.#rest(error);
      return undefined;
    }
  }

  async write<T>(call: (options: CallOptions) => Promise<T>): Promise<T | undefined> {
    const options = { idempotencyKey: randomKey() };
    const send = (): Promise<T> => call(options);
    const reply = await this.read(send);
    if (reply !== undefined) return reply;
    if (this.#waiting.size < MOST_WAITING_WRITES) this.#waiting.add(send);
    else this.warn(`${MOST_WAITING_WRITES} writes already wait for the server, so this one is lost.`);
    return undefined;
  }

  /** Tries now to send the writes that wait, and says whether none is left. */
  async flush(): Promise<boolean> {
    if (this.#waiting.size === 0) return true;
    this.#restUntil &&= Date.now();
    await this.read(async () => {});
    return this.#waiting.size === 0;
  }

  warn(message: string): void {
    this.#policy.onWarning(`Lessonloop: ${message}`);
  }

  /** Two callers may both send a write. Its key makes that harmless, so there is no lock. */
  async #sendWaiting(): Promise<void> {
    for (const send of this.#waiting) {
      await send().catch((error: Error) => {
        if (isOutage(error)) throw error;
        this.warn(`a write that had waited was refused: ${error.message}`);
      });
      this.#waiting.delete(send);
    }
  }

  #rest(cause: LessonloopError): void {
    if (this.#restUntil === undefined) this.warn(`going on with the last good rules. ${cause.message}`);
    this.#restUntil = Date.now() + Math.max(this.#policy.restMs, cause.retryAfterMs);
  }
}
