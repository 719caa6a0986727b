import {
  ActivityFailure,
  CancellationScope,
  continueAsNew,
  isCancellation,
  sleep,
  TemporalFailure,
  workflowInfo,
} from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { Counts, Page, PlaybookName } from '../domain/playbooks.js';
import { addCounts } from '../domain/tally.js';
import { SECOND } from '../domain/time.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { firstPage, paged, quick, withModel } from './proxies.js';
import { listCounts, show } from './show.js';

type PagingActivity = {
  [Name in keyof Activities]: Activities[Name] extends (org: string) => Promise<Page> ? Name : never;
}[keyof Activities];

export interface Phase {
  doing: string;
  page: PagingActivity;
  /** What can make even its first page slow. */
  waitsFor?: 'model' | 'git' | 'disk';
  /** If it fails, its work waits for the next run and this one goes on. */
  optional?: boolean;
}

/** Waits for its turn, pages through each phase, and records how the run ended. */
export async function runPlaybook(
  playbook: PlaybookName,
  { org, resume }: PlaybookInput,
  phases: Phase[],
): Promise<Counts> {
  const run = { org, playbook, workflowId: workflowInfo().workflowId };
  let { phase: index, counts, error } = resume ?? { phase: 0, counts: {} };
  const end = async (status: 'succeeded' | 'failed'): Promise<void> => {
    await CancellationScope.nonCancellable(() => quick.endRun(run, { status, counts, error }));
    show({ status, counts, error }, `The run **${status}**. ${error ?? ''}${listCounts(counts)}`);
  };

  try {
    show({ status: 'queued' }, 'Waiting for an earlier run to end.');
    for (let pause = SECOND / 4; !(await quick.beginRun(run)); pause = Math.min(pause * 1.5, 30 * SECOND))
      await sleep(pause);

    const hasModel = phases.some(({ waitsFor }) => waitsFor === 'model') && (await quick.hasModel());
    let more = false;
    for (let phase = phases[index]; phase && !workflowInfo().continueAsNewSuggested; phase = phases[index]) {
      show({ status: 'running', doing: phase.doing, counts }, `${phase.doing}.${listCounts(counts)}`);
      const slow: boolean = more || phase.waitsFor === 'git' || phase.waitsFor === 'disk';
      const page = await nextPage(
        phase.waitsFor === 'model' && hasModel ? withModel : slow ? paged : firstPage,
        phase,
        org,
      );
      counts = addCounts(counts, page.counts);
      error ??= page.error;
      more = page.more;
      if (!more) index += 1;
    }
  } catch (failure) {
    error = reasonOf(failure);
    await end('failed');
    throw failure;
  }

  if (index < phases.length)
    return continueAsNew({ org, resume: { phase: index, counts, error } } satisfies PlaybookInput);
  await end('succeeded');
  return counts;
}

async function nextPage(
  activities: Pick<Activities, PagingActivity>,
  { page, optional }: Phase,
  org: string,
): Promise<Page & { error?: string }> {
  try {
    return await activities[page](org);
  } catch (failure) {
    if (!optional || isCancellation(failure)) throw failure;
    return { more: false, counts: {}, error: reasonOf(failure) };
  }
}

function reasonOf(failure: unknown): string {
  if (isCancellation(failure)) return 'The run was cancelled.';
  // A local activity's failure comes bare.
  const cause = failure instanceof ActivityFailure ? failure.cause : failure;
  return cause instanceof TemporalFailure ? cause.message : 'The run failed.';
}
