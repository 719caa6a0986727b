import { randomKey } from '../../clients/typescript/client.js';
import { isOutage } from '../../clients/typescript/error.js';
import {
  type CallOptions,
  type Client,
  createClient,
  LessonloopError,
} from '../../clients/typescript/index.js';
import { MINUTE } from '../../domain/time.js';
import { waitFor } from '../patience.js';
import type { Ledger } from './ledger.js';

export type Call = <T>(request: (api: Client, options: CallOptions) => Promise<T>) => Promise<T>;

/** Sends a request to the APIs in turn, under one idempotency key, until it is answered. So no write is in doubt. */
export function callerWith(token: string, urls: () => string[], ledger: Ledger): Call {
  let turn = 0;
  return (request) => {
    const options = { idempotencyKey: randomKey() };
    return waitFor('an answer', async () => {
      const choices = urls();
      const url = choices[turn++ % choices.length];
      if (!url) return undefined;
      try {
        return await request(createClient({ url, token, retries: 0, timeoutMs: MINUTE }), options);
      } catch (error) {
        if (!isOutage(error)) throw error;
        ledger.unanswered.push(error.status);
        if (error.details.cause === 'disk-full') ledger.refusedForRoom += 1;
        return undefined;
      }
    });
  };
}

/** Undefined if the request is refused with that code. */
export async function unlessRefused<T>(code: string, request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof LessonloopError && error.code === code) return undefined;
    throw error;
  }
}
