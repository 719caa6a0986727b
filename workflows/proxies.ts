// The ways to call an activity. Each takes the summary that the Temporal UI shows in the run's timeline.
import { proxyActivities, proxyLocalActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

/** A query or two, which a round trip through Temporal would make four times slower. It outwaits any outage. */
export const quick = (summary: string): Activities =>
  proxyLocalActivities<Activities>({
    summary,
    startToCloseTimeout: '3m',
    localRetryThreshold: '5s',
    retry: { maximumInterval: '30s' },
  });

/** What a failed run leaves is still pending for the next, so a playbook does not try for ever. */
const PLAYBOOK_RETRY = { maximumAttempts: 8, maximumInterval: '30s' } as const;

/** The first page of a step. Most steps find nothing to do, which is not worth a round trip to learn. */
export const firstPage = (summary: string): Activities =>
  proxyLocalActivities<Activities>({
    summary,
    startToCloseTimeout: '10m',
    localRetryThreshold: '5s',
    retry: PLAYBOOK_RETRY,
  });

/** A page of work that is known to be long. */
export const slow = (summary: string): Activities =>
  proxyActivities<Activities>({
    summary,
    startToCloseTimeout: '10m',
    heartbeatTimeout: '20s',
    retry: PLAYBOOK_RETRY,
  });

/** Each try costs tokens, so there are few. It outlasts a model's time to answer, and a wait behind other projects' calls. */
export const withModel = (summary: string): Activities =>
  proxyActivities<Activities>({
    summary,
    startToCloseTimeout: '1h',
    heartbeatTimeout: '20s',
    retry: { maximumAttempts: 3, initialInterval: '500ms' },
  });

/** A call to someone else's server, which is tried until that server is back. */
export const untilAccepted = (summary: string): Activities =>
  proxyActivities<Activities>({ summary, startToCloseTimeout: '1m', retry: { maximumInterval: '5m' } });
