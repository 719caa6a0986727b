import type { Rows } from '../../adapters/database/database.js';
import { Check, type CheckApproval } from '../../domain/contract/scans.js';
import { Refusal } from '../../domain/errors.js';
import { LIVE_STATUSES, type Memory } from '../../domain/memory/memory.js';
import { projectScope } from '../../domain/scopes.js';
import { redact } from '../../domain/text/redact.js';
import { authorOf, changeMemory, lockMemory } from '../memory/change.js';
import { findMemory, LIVE } from '../memory/read.js';
import { revise } from '../memory/revisions.js';
import { setStatus } from '../memory/status.js';
import { memoryView } from '../memory/views.js';
import type { Deps, Store } from '../store/deps.js';
import { type Caller, write } from '../store/write.js';

function checkView(check: Rows.PolicyCheck, policy: Rows.Memory): Check {
  return Check.parse({
    ...check,
    title: policy.title,
    current: check.textHash === policy.textHash,
    approvedAt: check.approvedAt.toISOString(),
    lastRunAt: check.lastRunAt?.toISOString() ?? null,
  });
}

export async function listChecks(
  { db: { queries } }: Pick<Deps, 'db'>,
  { org }: Caller,
  project: string,
): Promise<Check[]> {
  const checks = await queries.policyCheck.findMany({ where: { org }, orderBy: { approvedAt: 'asc' } });
  const policies = await queries.memory.findMany({
    where: { org, scope: projectScope(project), ...LIVE, id: { in: checks.map(({ memoryId }) => memoryId) } },
  });
  return checks.flatMap((check) =>
    policies.filter(({ id }) => id === check.memoryId).map((policy) => checkView(check, policy)),
  );
}

/** Approving a check vouches for the policy's words, so that only a person can change them from then on. */
export function approveCheck(
  deps: Store,
  caller: Caller,
  id: string,
  approval: CheckApproval,
): Promise<{ check: Check; memory: Memory }> {
  return write(deps, caller, async (work) => {
    const by = authorOf(caller, 'A check was approved for it');
    const memory = await lockMemory(work, await findMemory(work.tx, caller, id), by);
    refuseUnlessApprovable(memory, approval);
    const approved = {
      command: approval.command,
      textHash: memory.textHash,
      approvedBy: caller.user,
      approvedAt: work.now,
      lastResult: null,
      lastRunAt: null,
    };
    const check = await work.tx.policyCheck.upsert({
      where: { memoryId: id },
      create: { memoryId: id, org: caller.org, ...approved },
      update: approved,
    });
    const policy = await revise(work, memory, { status: 'proven', sourceType: 'person' }, by);
    return { check: checkView(check, policy), memory: await memoryView(work.tx, policy) };
  });
}

function refuseUnlessApprovable(memory: Rows.Memory, { command, ifRevision }: CheckApproval): void {
  const { id, scope, kind, status, revision } = memory;
  if (!scope.startsWith('project:') || kind === 'rule')
    throw new Refusal(
      'INVALID',
      `Only a project's memory can have a check. ${id} is of the kind ${kind}, in ${scope}.`,
    );
  if (!LIVE_STATUSES.some((live) => live === status))
    throw new Refusal('INVALID', `${id} is ${status}, so it cannot have a check.`);
  if (memory.contested)
    throw new Refusal('INVALID', `${id} is contested. Settle that before you give it a check.`);
  if (ifRevision !== undefined && ifRevision !== revision)
    throw new Refusal('STALE_REVISION', `This memory is at revision ${revision}, not ${ifRevision}.`, {
      revision,
    });
  if (redact(command) !== command)
    throw new Refusal(
      'INVALID',
      'command: holds a secret or an e-mail address. Read it from the environment instead.',
    );
}

export function removeCheck(deps: Store, caller: Caller, id: string): Promise<Memory> {
  return changeMemory(deps, caller, id, async (work, memory) => {
    const { count } = await work.tx.policyCheck.deleteMany({ where: { memoryId: id } });
    if (count === 0) throw new Refusal('NOT_FOUND', `${id} has no check.`);
    if (memory.status !== 'enforced') return memory;
    return setStatus(work, memory, 'proven', authorOf(caller, 'Its check was removed'));
  });
}
