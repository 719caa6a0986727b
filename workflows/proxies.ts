import { proxyActivities, proxyLocalActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

/** A query or two, which a round trip through Temporal would make four times slower. They outwait any outage. */
export const quick = proxyLocalActivities<Activities>({
  startToCloseTimeout: '3m',
  localRetryThreshold: '5s',
  retry: { maximumInterval: '30s' },
});

/** A page of a playbook's work. What a failed run leaves is still pending for the next. */
export const paged = proxyActivities<Activities>({
  startToCloseTimeout: '10m',
  heartbeatTimeout: '20s',
  retry: { maximumAttempts: 8, maximumInterval: '30s' },
});

/** Each try costs tokens, so there are few. */
export const withModel = proxyActivities<Activities>({
  startToCloseTimeout: '5m',
  heartbeatTimeout: '20s',
  retry: { maximumAttempts: 3, initialInterval: '500ms' },
});
