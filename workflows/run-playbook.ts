import { CancellationScope, ContinueAsNew, sleep, workflowInfo } from '@temporalio/workflow';
import type { Counts, PlaybookName } from '../domain/playbooks.js';
import { SECOND } from '../domain/time.js';
import type { PlaybookInput, RunRef } from '../domain/workflow-contract.js';
import { quick } from './proxies.js';
import { listCounts, note } from './show.js';
import { reasonOf, Steps } from './steps.js';

/** Waits for the run's turn, does its steps, and records how it ended. */
export async function runPlaybook(
  playbook: PlaybookName,
  input: PlaybookInput,
  doSteps: (run: Steps) => Promise<void>,
): Promise<Counts> {
  const ref = { org: input.org, playbook, workflowId: workflowInfo().workflowId };
  const run = new Steps(input);
  try {
    run.show('queued', 'Waiting for its turn');
    run.hasModel = (await waitForTurn(ref)).hasModel;
    await doSteps(run);
  } catch (failure) {
    if (failure instanceof ContinueAsNew) throw failure;
    run.error = reasonOf(failure);
    await end(ref, run, 'failed', `The run failed. ${run.error}`);
    throw failure;
  }
  const ending = run.error ? 'Finished, with work left for the next run' : 'Finished';
  await end(ref, run, 'succeeded', `${ending} (${listCounts(run.counts)})`);
  return run.counts;
}

async function waitForTurn(ref: RunRef): Promise<{ hasModel: boolean }> {
  for (let pause = SECOND / 4; ; pause = Math.min(pause * 1.5, 30 * SECOND)) {
    const begun = await quick('Begin, unless an earlier run is at work').beginRun(ref);
    if (begun) return begun;
    await sleep(pause, { summary: 'Waiting for an earlier run to end' });
  }
}

async function end(ref: RunRef, run: Steps, status: 'succeeded' | 'failed', line: string): Promise<void> {
  const { counts, error } = run;
  await CancellationScope.nonCancellable(() =>
    quick('Record how the run ended').endRun(ref, { status, counts, error }),
  );
  await note(line);
  run.show(status, `The run **${status}**`);
}
