import { newId } from '../../adapters/crypto.js';
import { lock, type Queries, type Rows } from '../../adapters/database/database.js';
import { notFound } from '../../domain/errors.js';
import { type PlaybookName, Run } from '../../domain/playbooks.js';
import { MINUTE } from '../../domain/time.js';
import { type Progress, type RunRef, workflowId } from '../../domain/workflow-contract.js';
import type { Deps, Store, StoreWith } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { enqueue } from '../store/outbox.js';
import { readUntil } from '../store/read-until.js';
import { type Caller, transact, type Work, write } from '../store/write.js';

const LONGEST_WAIT = 2 * MINUTE;

function runView(row: Rows.Run): Run {
  return Run.parse({
    ...row,
    counts: row.counts ?? {},
    createdAt: row.createdAt.toISOString(),
    startedAt: row.startedAt?.toISOString() ?? null,
    endedAt: row.endedAt?.toISOString() ?? null,
  });
}

export async function readRun({ db }: Pick<Deps, 'db'>, { org }: Caller, id: string): Promise<Run> {
  const row = await db.queries.run.findFirst({ where: { org, id } });
  if (!row) throw notFound('run', id);
  return runView(row);
}

export async function lastRun(queries: Queries, org: string, playbook: PlaybookName): Promise<Run | null> {
  const row = await queries.run.findFirst({ where: { org, playbook }, orderBy: { createdAt: 'desc' } });
  return row && runView(row);
}

/** A run that has not begun will cover all that is stored by now, so requests share it. One that has begun may not. */
export async function queueRun(
  work: Work,
  org: string,
  playbook: PlaybookName,
  trigger: Run['trigger'] = 'request',
): Promise<string> {
  const { tx, now } = work;
  await lock(tx, 'runs', org, playbook);
  const queued = await tx.run.findFirst({ where: { org, playbook, status: 'queued' } });
  if (queued) return queued.id;
  const id = newId('run');
  const installation = await tx.installation.findFirstOrThrow();
  await tx.run.create({
    data: {
      id,
      org,
      playbook,
      trigger,
      status: 'queued',
      workflowId: workflowId(installation.id, org, playbook, id),
      createdAt: now,
    },
  });
  await enqueue(work, { org, topic: 'run', subjectId: id });
  return id;
}

export async function requestRun(
  deps: Store,
  caller: Caller,
  playbook: PlaybookName,
  wait = false,
): Promise<Run> {
  const runId = await write(deps, caller, (work) => queueRun(work, caller.org, playbook));
  return readUntil(
    wait ? LONGEST_WAIT : 0,
    () => readRun(deps, caller, runId),
    ({ endedAt }) => endedAt !== null,
  );
}

/** Lets this workflow's run begin, unless another of its playbook is running. A schedule's run is recorded here. */
export function beginRun(
  deps: StoreWith<'model'>,
  { org, playbook, workflowId }: RunRef,
): Promise<{ hasModel: boolean } | null> {
  return transact(deps, async ({ tx, now }) => {
    await lock(tx, 'runs', org, playbook);
    await tx.run.createMany({
      data: {
        id: newId('run'),
        org,
        playbook,
        workflowId,
        trigger: 'schedule',
        status: 'queued',
        createdAt: now,
      },
      skipDuplicates: true,
    });
    if (
      await tx.run.findFirst({ where: { org, playbook, status: 'running', workflowId: { not: workflowId } } })
    )
      return null;
    await tx.run.updateMany({
      where: { workflowId, status: 'queued' },
      data: { status: 'running', startedAt: now },
    });
    return { hasModel: deps.model !== undefined };
  });
}

export interface RunEnding extends Progress {
  status: 'succeeded' | 'failed';
}

export async function endRun(
  deps: Pick<Deps, 'db' | 'log' | 'now'>,
  { org, playbook, workflowId }: RunRef,
  ending: RunEnding,
): Promise<void> {
  if (ending.status === 'failed')
    await recordDiagnosis(deps, org, playbook, ending.error ?? 'The run failed.');
  else await clearDiagnosis(deps, org, playbook);
  await deps.db.queries.run.updateMany({
    where: { workflowId, endedAt: null },
    data: { ...ending, endedAt: deps.now() },
  });
}
