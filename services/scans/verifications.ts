import { z } from 'zod';
import type { Rows } from '../../adapters/database/database.js';
import { actorOf, isPerson } from '../../domain/access.js';
import type { Verification, VerificationResult } from '../../domain/contract/scans.js';
import { Citation } from '../../domain/memory/memory.js';
import { isRelocation } from '../../domain/scan/finding.js';
import { projectScope } from '../../domain/scopes.js';
import { lockScope } from '../memory/gate.js';
import { LIVE } from '../memory/read.js';
import { addExperience, revise } from '../memory/revisions.js';
import { setStatus } from '../memory/status.js';
import { keptReach } from '../memory/wording.js';
import type { Store } from '../store/deps.js';
import { type Caller, type Work, write } from '../store/write.js';
import { repositoryAuthor } from './author.js';

type Result = VerificationResult['result'];

const LOST_SOURCE = 'The text that it cites has vanished';

/** Applies what `lessonloop verify` saw. A verdict on a memory that has changed since is dropped. */
export function recordVerification(
  deps: Store,
  caller: Caller,
  project: string,
  { commit, citations, checks }: Verification,
): Promise<VerificationResult[]> {
  return write(deps, caller, async (work) => {
    const place = { org: caller.org, scope: projectScope(project) };
    await lockScope(work.tx, place);
    const find = (id: string): Promise<Rows.Memory | null> =>
      work.tx.memory.findFirst({ where: { ...place, id, kind: { not: 'rule' } } });
    const results: VerificationResult[] = [];
    for (const verdict of citations) {
      const memory = await find(verdict.memoryId);
      const result =
        memory?.revision === verdict.revision
          ? await applyVerdict(work, caller, memory, verdict)
          : 'unchanged';
      results.push({ memoryId: verdict.memoryId, result });
    }
    for (const run of checks) {
      const memory = await find(run.memoryId);
      results.push({
        memoryId: run.memoryId,
        result: memory ? await applyRun(work, caller, memory, run) : 'unchanged',
      });
    }
    const changes = results.filter(({ result }) => result !== 'unchanged');
    const passed = checks.filter((run) => run.passed).length;
    await addExperience(work, {
      org: caller.org,
      kind: 'verification',
      actor: actorOf(caller),
      project,
      summary: `Verified a checkout: ${passed} of ${checks.length} checks passed`,
      evidence: { commit: commit ?? null, changes },
    });
    return results;
  });
}

async function applyVerdict(
  work: Work,
  caller: Caller,
  memory: Rows.Memory,
  { found, citations }: Verification['citations'][number],
): Promise<Result> {
  const cited = z.array(Citation).parse(memory.citations);
  if (!cited.some(({ type }) => type === 'file')) return 'unchanged';
  const moved = found && citations && isRelocation(cited, citations) ? keptReach({ citations }) : undefined;
  const live = LIVE.status.in.some((status) => status === memory.status);

  if (found && live) {
    if (!moved) return 'unchanged';
    await revise(
      work,
      memory,
      moved,
      repositoryAuthor(caller, 'The text that it cites was found in a new place'),
    );
    return 'updated';
  }
  const status = found ? await statusBeforeLoss(work, memory) : live && 'superseded';
  if (!status) return 'unchanged';
  // The server cannot see the checkout, so an agent's report does not overrule a person.
  if (memory.sourceType === 'person' && !isPerson(caller)) return 'needs-reviewer';
  const by = repositoryAuthor(caller, found ? 'The text that it cites is back' : LOST_SOURCE);
  const changed = await setStatus(work, memory, status, by);
  if (moved) await revise(work, changed, moved, by);
  return found ? 'restored' : 'superseded';
}

/** The status to return to, if a lost source superseded the memory and nothing has taken its place. */
async function statusBeforeLoss({ tx }: Work, memory: Rows.Memory): Promise<'trial' | 'proven' | undefined> {
  const { id, org, scope, key, textHash } = memory;
  const [last, before] = await tx.revision.findMany({
    where: { memoryId: id },
    orderBy: { number: 'desc' },
    take: 2,
  });
  if (memory.status !== 'superseded' || last?.reason !== LOST_SOURCE) return undefined;
  if (await tx.memory.findFirst({ where: { org, scope, ...LIVE, ...(key ? { key } : { textHash }) } }))
    return undefined;
  return before?.status === 'trial' ? 'trial' : 'proven';
}

/** A run counts only if it was of the approved command, for the wording that the reviewer read. */
async function applyRun(
  work: Work,
  caller: Caller,
  policy: Rows.Memory,
  { command, passed }: Verification['checks'][number],
): Promise<Result> {
  const { count } = await work.tx.policyCheck.updateMany({
    where: { memoryId: policy.id, command, textHash: policy.textHash },
    data: { lastResult: passed ? 'passed' : 'failed', lastRunAt: work.now },
  });
  if (count === 0 || policy.status !== (passed ? 'proven' : 'enforced')) return 'unchanged';
  const by = repositoryAuthor(caller, `Its check ${passed ? 'passed' : 'failed'}`);
  await setStatus(work, policy, passed ? 'enforced' : 'proven', by);
  return passed ? 'enforced' : 'no-longer-enforced';
}
