// These are signals and not updates: Postgres has already answered the sender, who waits for nothing.
import { defineQuery, defineSignal } from '@temporalio/workflow';
import { SIGNALS } from '../domain/workflow-contract.js';

/** Something was stored that the workflow should load. */
export const changedSignal = defineSignal(SIGNALS.changed);
export const guidanceSignal = defineSignal<[unknown]>(SIGNALS.guidance);
export const reviewSignal = defineSignal<[unknown]>(SIGNALS.review);

export const statusQuery = defineQuery<object>('status');
