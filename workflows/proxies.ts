import { proxyActivities, proxyLocalActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

/** A query or two, which a round trip through Temporal would make four times slower. They outwait any outage. */
export const quick = proxyLocalActivities<Activities>({
  startToCloseTimeout: '3m',
  localRetryThreshold: '5s',
  retry: { maximumInterval: '30s' },
});

/** What a failed run leaves is still pending for the next, so a playbook does not try for ever. */
const PLAYBOOK_RETRY = { maximumAttempts: 8, maximumInterval: '30s' } as const;

/** The first page of a phase. Most phases find nothing to do, which is not worth a round trip to learn. */
export const firstPage = proxyLocalActivities<Activities>({
  startToCloseTimeout: '10m',
  localRetryThreshold: '5s',
  retry: PLAYBOOK_RETRY,
});

/** A page of work that is known to be long. */
export const paged = proxyActivities<Activities>({
  startToCloseTimeout: '10m',
  heartbeatTimeout: '20s',
  retry: PLAYBOOK_RETRY,
});

/** Each try costs tokens, so there are few. It outlasts the 30 minutes that a model has to answer. */
export const withModel = proxyActivities<Activities>({
  startToCloseTimeout: '35m',
  heartbeatTimeout: '20s',
  retry: { maximumAttempts: 3, initialInterval: '500ms' },
});
