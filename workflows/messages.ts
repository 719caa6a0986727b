// These are signals and not updates: Postgres has already answered the sender, who waits for nothing.
// Anyone with the Temporal UI can send one, so a payload is unknown until it is read.
import { defineQuery, defineSignal } from '@temporalio/workflow';
import { SIGNALS } from '../domain/workflow-contract.js';

/** Something was stored that the workflow should load. */
export const changedSignal = defineSignal<[unknown]>(SIGNALS.changed);
/** A task that is still running has made an attempt. It carries the task's latest milestones. */
export const attemptSignal = defineSignal<[unknown]>(SIGNALS.attempt);
/** The id of guidance that the API has stored, or an operator's own words. */
export const guidanceSignal = defineSignal<[unknown]>(SIGNALS.guidance);
/** The id of a decision that the API has stored, or an operator's own decision. */
export const reviewSignal = defineSignal<[unknown]>(SIGNALS.review);

export const statusQuery = defineQuery<object>('status');
