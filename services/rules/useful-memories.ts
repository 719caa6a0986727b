import type { Queries, Rows } from '../../adapters/database/database.js';
import { LIMITS } from '../../domain/limits.js';
import type { Counts, Page } from '../../domain/playbooks.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { belongsInGlobal, keepsProvingUseful, USEFUL_TASKS } from '../../domain/rules/queue.js';
import { ruleFrom } from '../../domain/rules/rule.js';
import { stepToLearnIn } from '../../domain/rules/step.js';
import { addCounts, byFrequency } from '../../domain/tally.js';
import { lockMemory } from '../memory/change.js';
import type { Store } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';
import { lockProposals } from './proposals.js';
import { type ImproverRun, sourceOfRun, suggest } from './self-improver.js';
import { bindingsOf } from './steps.js';
import type { Submission } from './submit.js';

/** Use is judged on the latest tasks, so that a long history does not outweigh the present. */
const RECENT_TASKS = 1_000;
const ACTOR = 'playbook:reflection';

type Use = Pick<Rows.Task, 'id' | 'agentType' | 'steps'>;

/** Proposes each shared memory that tasks keep using with success, and adds later uses to its evidence. */
export async function proposeUsefulMemories(deps: Store, org: string, run: ImproverRun): Promise<Page> {
  const { queries } = deps.db;
  const candidates = await queries.$queryRaw<Rows.Memory[]>`
    SELECT m.* FROM "Memory" m
    WHERE m.org = ${org} AND m."taskCount" >= ${USEFUL_TASKS} AND m.kind IN ('insight', 'fact')
      AND m.scope NOT LIKE 'user:%' AND m.scope <> 'orchestrator'
      AND EXISTS (
        SELECT FROM "MemoryResult" r WHERE r."memoryId" = m.id AND r.counts AND r.result = 'used-successfully'
          AND NOT EXISTS (SELECT FROM "ProposalEvidence" e WHERE e.ref = m.id AND e."taskId" = r."taskId"))
    ORDER BY m."taskCount" DESC`;
  if (candidates.length === 0) return { more: false, counts: {} };
  const recent = await queries.task.findMany({
    select: { id: true, agentType: true, steps: true },
    where: { org },
    orderBy: { arrival: 'desc' },
    take: RECENT_TASKS,
  });
  const source = await sourceOfRun(queries, run);

  let counts: Counts = {};
  const guard = await guardItems(deps, { org, kind: 'promotion' });
  const propose = async (candidate: Rows.Memory): Promise<void> => {
    const added = await transact(deps, async (work) => {
      await lockProposals(work.tx, org);
      // Held, so that it is not forgotten while its words are copied.
      const memory = await lockMemory(work, candidate, {
        actor: ACTOR,
        reason: '',
        sourceType: 'reflection',
      });
      const submission = await submissionFor(work.tx, memory, recent);
      return submission ? suggest(deps, work, { ...submission, source }) : {};
    });
    counts = addCounts(counts, added);
  };
  for (const candidate of candidates) await guard.one(candidate.id, () => propose(candidate));
  return { more: false, counts };
}

async function submissionFor(
  tx: Queries,
  memory: Rows.Memory,
  recent: Use[],
): Promise<Submission | undefined> {
  const { id: memoryId, org } = memory;
  const { text, project, paths } = ruleFrom(memory);
  if (memory.status !== 'proven' || memory.contested || text.length > LIMITS.ruleCharacters) return undefined;

  const results = await tx.memoryResult.findMany({ where: { memoryId, counts: true } });
  const resultOf = new Map(results.map(({ taskId, result }) => [taskId, result]));
  const having = (...kinds: string[]): Use[] =>
    recent.filter(({ id }) => kinds.includes(resultOf.get(id) ?? ''));
  const uses = having('used-successfully');
  const harmful = having('corrected', 'overridden', 'contributed-to-failure').length;
  if (!keepsProvingUseful({ useful: uses.length, harmful })) return undefined;

  const bindings = await bindingsOf(tx, org);
  const [nearest = GLOBAL_STEP] = byFrequency(uses.map((task) => stepToLearnIn(bindings, task)));
  const step = belongsInGlobal({ useful: uses.length, tasks: recent.length }) ? GLOBAL_STEP : nearest;
  const earlier = await tx.proposalEvidence.findFirst({
    where: { ref: memoryId },
    orderBy: { createdAt: 'desc' },
  });
  return {
    ...{ org, step, text, paths, memoryId },
    project: project ?? undefined,
    agentType: uses.find(({ agentType }) => agentType === step)?.agentType,
    proposer: 'self-improver',
    origin: 'memory',
    repeats: earlier?.proposalId,
    evidence: uses.map(({ id }) => ({
      type: 'use',
      ref: memoryId,
      taskId: id,
      author: ACTOR,
      byPerson: false,
    })),
  };
}
