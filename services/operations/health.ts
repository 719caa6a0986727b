import type { Health } from '../../domain/operations/health.js';
import type { ItemKind } from '../../domain/operations/set-aside.js';
import { type Counts, PlaybookName } from '../../domain/playbooks.js';
import { visibleTo } from '../memory/read.js';
import { lastRun } from '../playbooks/runs.js';
import type { StoreWith } from '../store/deps.js';
import { tokensSpentToday } from '../store/model-budget.js';
import type { Caller } from '../store/write.js';
import { takesWrites } from './monitoring.js';
import { searchHealth } from './search-upkeep.js';

const SHOWN_ITEMS = 50;

export async function readHealth(deps: StoreWith<'temporal' | 'model'>, caller: Caller): Promise<Health> {
  const {
    db: { queries },
    temporal,
    model,
    policy,
  } = deps;
  const { org, user, role } = caller;
  const byStatus = (groups: { status: string; _count: number }[]): Counts =>
    Object.fromEntries(groups.map(({ status, _count }) => [status, _count]));
  const tasks = await queries.task.groupBy({ by: ['status'], where: { org }, _count: true });
  const memories = await queries.memory.groupBy({ by: ['status'], where: visibleTo(caller), _count: true });
  const runs = await Promise.all(PlaybookName.options.map((playbook) => lastRun(queries, org, playbook)));
  const diagnoses = await queries.diagnosis.findMany({ where: { org }, orderBy: { lastAt: 'desc' } });
  const setAside = await queries.setAside.findMany({ where: { org }, orderBy: { lastAt: 'desc' } });
  // These stay in their queues, but do not wait their turn there.
  const without = (kind: ItemKind, pending: number): number =>
    Math.max(0, pending - setAside.filter((item) => item.kind === kind).length);
  const messages = await queries.outbox.count({ where: { org } });
  const backlog = without('message', messages);

  return {
    caller: { org, user, role },
    database: { writable: await takesWrites(deps) },
    temporal: { reachable: await temporal.reachable() },
    tasks: byStatus(tasks),
    memories: byStatus(memories),
    pending: {
      reflection: without(
        'reflection',
        await queries.task.count({ where: { org, reflectionPending: true } }),
      ),
      distillation: model ? await queries.observation.count({ where: { org, distilPending: true } }) : 0,
      proposals: await queries.proposal.count({ where: { org, status: 'pending' } }),
    },
    outbox: { backlog, parked: messages - backlog },
    model: model
      ? { name: model.name, tokensToday: await tokensSpentToday(deps), dailyBudget: policy.dailyTokenBudget }
      : null,
    search: await searchHealth(deps, org),
    lastRuns: runs.filter((run) => run !== null),
    setAside: {
      count: setAside.length,
      items: setAside.slice(0, SHOWN_ITEMS).map(({ org: _, firstAt, lastAt, ...item }) => ({
        ...item,
        firstAt: firstAt.toISOString(),
        lastAt: lastAt.toISOString(),
      })),
    },
    diagnoses: diagnoses.map(({ part, message, count, firstAt, lastAt }) => ({
      part,
      message,
      count,
      firstAt: firstAt.toISOString(),
      lastAt: lastAt.toISOString(),
    })),
  };
}
