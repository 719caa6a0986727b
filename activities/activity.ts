import { ApplicationFailure, Context } from '@temporalio/activity';
import { Refusal } from '../domain/errors.js';
import { SECOND } from '../domain/time.js';
import { ShownFailure } from '../domain/workflow-contract.js';
import { asBulk } from '../services/store/bulk.js';
import type { Deps } from '../services/store/deps.js';
import { ModelFailure } from '../services/store/model-budget.js';

const HEARTBEAT_EVERY = 3 * SECOND;

/** A service as an activity: it heartbeats, and its errors reach Temporal without users' text. */
export function activity<Args extends unknown[], Result>(
  deps: Deps,
  service: (deps: Deps, ...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    const context = Context.current();
    const pulse = setInterval(() => context.heartbeat(), HEARTBEAT_EVERY);
    try {
      return await asBulk(deps, () => service(deps, ...args));
    } catch (error) {
      context.cancellationSignal.throwIfAborted();
      throw failureFor(deps, context.info.activityType, error);
    } finally {
      clearInterval(pulse);
    }
  };
}

function failureFor({ log }: Deps, name: string, error: unknown): ApplicationFailure {
  if (error instanceof ModelFailure || error instanceof ShownFailure) {
    const { retryable, retryAfterMs }: ModelFailure['facts'] = error.facts;
    return ApplicationFailure.create({
      type: error.name,
      message: error.message,
      nonRetryable: !retryable,
      nextRetryDelay: retryAfterMs,
    });
  }
  log.error({ err: error, activity: name }, 'An activity failed');
  // Asking again does not change a refusal's answer. Anything else may be an outage.
  if (error instanceof Refusal)
    return ApplicationFailure.nonRetryable(`${name} was refused: ${error.code}.`, error.code);
  return ApplicationFailure.retryable(
    `${name} failed. The server's log has the cause.`,
    error instanceof Error ? error.name : 'Error',
  );
}
